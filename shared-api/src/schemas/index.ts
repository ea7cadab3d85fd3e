// One schema per payload: the server validates and documents with them; browser code imports their types only.
export * from './activity';
export * from './areas';
export * from './changes';
export * from './console';
export * from './explain';
export * from './fields';
export * from './flags';
export * from './keys';
export * from './projects';
export * from './requests';
export * from './sdk';
export * from './segments';
export * from './targeting';
export * from './tokens';
export * from './transfer';
export * from './unleash-import';
export * from './webhooks';
