import { useDeployment } from '@halyard/shared-ui';
import type { ReactNode } from 'react';
import { whoCan } from './roles';

export function Connecting(): ReactNode {
  const { publicApiUrl } = useDeployment();
  return (
    <>
      <h2>Connect an application</h2>
      <p>
        <strong>Usage</strong>, in a flag’s side panel, has a program for curl, Node, React, Python, Go and Java, filled
        in for that flag. There are three ways to connect:
      </p>
      <ul>
        <li>
          <strong>OpenFeature.</strong> Give your language’s OFREP provider the project’s API key and the address{' '}
          <code>{publicApiUrl}/environments/ENVIRONMENT_ID</code>. Put the user’s id in <code>targetingKey</code>, and
          tags in <code>tags</code>. A web page follows changes by itself.
        </li>
        <li>
          <strong>Unleash’s SDKs.</strong> An {whoCan('key:manage')} creates a token under <strong>SDK Tokens</strong>,
          in an environment’s options menu. With a server token, your application decides by itself and keeps its flags
          while Halyard is down, but rounds an audience down to a whole percentage. It passes tags in the property{' '}
          <code>tags</code>, wrapped in commas: <code>,beta,staff,</code>. Browsers and mobile apps take a frontend
          token.
        </li>
        <li>
          <strong>The status API.</strong> Plain HTTP with the project’s API key, as below.
        </li>
      </ul>
    </>
  );
}
