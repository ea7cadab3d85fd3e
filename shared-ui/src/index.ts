// A run-time singleton: these exports are part of the area contract, so they only grow.
// Widgets stay out of it and are bundled into the areas that use them.
export { HostContext, useDeployment, type Deployment, type Host, type RunningArea } from './host';
export { Slot } from './slot';
