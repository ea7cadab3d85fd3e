import { onDemand } from './on-demand';

module.exports = onDemand((name) => `@ant-design/icons/lib/icons/${name}`);
