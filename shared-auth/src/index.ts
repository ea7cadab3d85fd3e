// A run-time singleton: these exports are part of the area contract, so they only grow.
export { useSession, type Session } from './session';
