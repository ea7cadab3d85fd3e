// For an area's tests: render it as the shell would, against an API that msw plays.
export * from './mock-api';
export * from './render-area';
export * from './samples';
