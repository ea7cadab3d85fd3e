import { antdExports } from '../antd-exports';
import { onDemand } from './on-demand';

const folders = antdExports();

module.exports = onDemand((name) => `antd/lib/${folders.get(name) ?? name}`);
