// Uses each thing that contract 1.0.0 promises, and shows the outcome as text.
import { announce, api, ApiError, queryClient, request } from '@halyard/shared-api';
import { useSession } from '@halyard/shared-auth';
import { Slot, useDeployment } from '@halyard/shared-ui';
import { useQuery, useQueryClient } from '@tanstack/react-query';
import App from 'antd/es/app';
import Button from 'antd/es/button';
import Rate from 'antd/es/rate';
import theme from 'antd/es/theme';
import { createElement as h, useState } from 'react';
import { createPortal } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { useParams } from 'react-router-dom';
import { jsx } from 'react/jsx-runtime';

function Page() {
  const { projectId } = useParams();
  const { user, getToken, logout } = useSession();
  const { version, build, publicApiUrl, colorScheme, areas } = useDeployment();
  const { notification } = App.useApp();
  const [heard, setHeard] = useState();
  const [panel, setPanel] = useState();
  const project = useQuery({
    queryKey: ['first-contract', projectId],
    queryFn: () => request(`projects/${projectId}`),
    meta: { refetchOn: ({ type }) => type === 'project', patchOn: async (event) => setHeard(event) },
  });
  const me = useQuery({ queryKey: ['first-contract', 'me'], queryFn: () => api().get('me').json() });
  const refusal = useQuery({ queryKey: ['first-contract', 'refusal'], queryFn: () => request('projects/not-an-id') });
  const environmentId = project.data?.environments[0].environmentId;

  const facts = {
    session: [user.email, typeof user.subject, typeof user.name, typeof getToken, typeof logout].join(),
    deployment: [typeof version, typeof build, publicApiUrl, colorScheme, Object.keys(areas[0]).includes('url')].join(),
    libraries: [typeof createPortal, typeof createRoot, useQueryClient() === queryClient].join(),
    background: theme.useToken().token.colorBgContainer,
    project: project.data?.name,
    me: me.data?.email,
    refusal: refusal.error instanceof ApiError && `${refusal.error.status},${typeof refusal.error.detail}`,
    heard: heard && [heard.type, heard.projectId, heard.flagId].join(),
  };
  return h(
    'div',
    null,
    ...Object.entries(facts).map(([name, fact]) => jsx('p', { children: `${name}: ${fact}` })),
    h(Rate, { value: 3 }),
    h(Button, { onClick: () => notification.info({ title: 'A toast' }) }, 'Toast'),
    h(Button, { onClick: () => announce({ type: 'messages' }) }, 'Announce'),
    h(Button, { onClick: () => setPanel(heard.flagId) }, 'Panel'),
    h(Slot, { name: 'first-contract-note', projectId }),
    environmentId && h(Slot, { name: 'flags-table', projectId, environmentId }),
    panel && h(Slot, { name: 'flag-panel', projectId, environmentId, flagId: panel, onClose: () => setPanel() }),
  );
}

const Note = ({ projectId }) => h('p', null, `note: ${projectId}`);

export const area = {
  server: '1.0.0',
  routes: { '/first-contract/:projectId': async () => Page },
  links: [],
  provides: { 'first-contract-note': async () => Note },
};
