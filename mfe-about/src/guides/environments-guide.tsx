import type { ReactNode } from 'react';
import { TabLink } from '../article-tabs';
import { whoCan } from './roles';
import { StatusSample } from './status-sample';

export function EnvironmentsGuide(): ReactNode {
  return (
    <>
      <h2>Create an environment</h2>
      <p>
        An environment is a place where your application runs, such as Staging or Production. A flag has its own switch,
        audience and tags in each.
      </p>
      <ol>
        <li>
          As an {whoCan('environment:manage')}, open the project and choose <strong>Create New Environment</strong>.
        </li>
        <li>Give it a name that the project’s other environments do not have.</li>
        <li>
          <TabLink tab="flags">Add a flag</TabLink> to it.
        </li>
      </ol>

      <h2>Protect production</h2>
      <p>
        Tick <strong>Require Admin or Owner</strong> when you create or edit an environment. Only an{' '}
        {whoCan('flag:change-protected')} can then change its flags, and each switch asks for confirmation. Elsewhere,
        an {whoCan('flag:change')} can change flags.
      </p>

      <h2>Read all of an environment’s flags</h2>
      <p>
        Copy the environment’s id from its card and the API key from the project’s page, and put them in place of the
        capitals:
      </p>
      <StatusSample subject="the command for all flags" />
      <p>The answer lists every flag that is not archived:</p>
      <pre>{'[{ "name": "New checkout", "flagId": "…", "enabled": true }]'}</pre>

      <h2>Rename or delete an environment</h2>
      <p>
        Use the options menu on its card. Renaming keeps the id, so applications notice nothing. Deleting removes its
        flags from it, and applications that still ask for them get a 404.
      </p>
    </>
  );
}
