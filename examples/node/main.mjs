// npm install @openfeature/server-sdk @openfeature/ofrep-provider

import { OFREPProvider } from '@openfeature/ofrep-provider';
import { OpenFeature } from '@openfeature/server-sdk';

await OpenFeature.setProviderAndWait(
  new OFREPProvider({
    baseUrl: 'API_URL/environments/ENVIRONMENT_ID',
    headers: [['X-API-Key', 'API_KEY']],
  }),
);
const client = OpenFeature.getClient();

const user = { targetingKey: 'user-42', tags: ['TAG'] };
const enabled = await client.getBooleanValue('FLAG_KEY', false, user);
console.log(enabled ? 'on' : 'off');
