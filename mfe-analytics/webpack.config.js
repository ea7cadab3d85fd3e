import { areaBuild } from '@halyard/tooling/webpack';

const build = areaBuild(import.meta.dirname);

export default (env, argv) => {
  const config = build(env, argv);
  // The chart library re-exports its network diagrams, which webpack would compile only to throw them away.
  config.resolve.alias = { ...config.resolve.alias, '@ant-design/graphs': false };
  return config;
};
