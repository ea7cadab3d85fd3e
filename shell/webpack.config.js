import { shellBuild } from '@halyard/tooling/webpack';

export default shellBuild(import.meta.dirname);
