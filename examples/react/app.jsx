// npm install @openfeature/react-sdk @openfeature/ofrep-web-provider

import { OFREPWebProvider } from '@openfeature/ofrep-web-provider';
import { OpenFeature, OpenFeatureProvider, useFlag } from '@openfeature/react-sdk';

OpenFeature.setProvider(
  new OFREPWebProvider({
    baseUrl: 'API_URL/environments/ENVIRONMENT_ID',
    headers: [['X-API-Key', 'API_KEY']],
  }),
  { targetingKey: 'user-42', tags: ['TAG'] },
);

function Feature() {
  const { value: enabled } = useFlag('FLAG_KEY', false);
  return <p>{enabled ? 'on' : 'off'}</p>;
}

export function App() {
  return (
    <OpenFeatureProvider>
      <Feature />
    </OpenFeatureProvider>
  );
}
