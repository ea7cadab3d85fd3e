import { queryClient } from '@halyard/shared-api';
import { useSession } from '@halyard/shared-auth';
import { mockApi, mockServer, problem } from '@halyard/shared-ui/testing';
import { waitFor } from '@testing-library/react';
import { http } from 'msw';
import { followChanges } from './follow-changes';

let streams, heard, stop;

function serveStreams() {
  mockServer.use(
    http.get('/api/events', ({ request }) => {
      const body = new ReadableStream({
        start(controller) {
          const send = (text) => controller.enqueue(new TextEncoder().encode(text));
          streams.push({ request, send, end: () => controller.close() });
        },
      });
      return new Response(body, { headers: { 'content-type': 'text/event-stream' } });
    }),
  );
}

function setHidden(hidden) {
  Object.defineProperty(document, 'hidden', { value: hidden, configurable: true });
  document.dispatchEvent(new Event('visibilitychange'));
}

const wasReset = () => queryClient.getQueryState(['probe']).isInvalidated;

beforeEach(async () => {
  [streams, heard] = [[], []];
  setHidden(false);
  useSession.setState({ getToken: async () => 'token' });
  const patchOn = async (event) => void heard.push(event);
  await queryClient.prefetchQuery({ queryKey: ['probe'], queryFn: () => 1, meta: { patchOn } });
  serveStreams();
  stop = followChanges();
  await waitFor(() => expect(streams).toHaveLength(1));
});
afterEach(() => stop());

test('one stream, authorised by header, passes on each change however it is cut into pieces', async () => {
  streams[0].send(': hello\n\ndata: {"type":"mess');
  streams[0].send('ages"}\n\n');
  await waitFor(() => expect(heard).toEqual([{ type: 'messages' }]));
  expect(streams[0].request.headers.get('authorization')).toBe('Bearer token');
  expect(streams[0].request.url).toBe('http://localhost/api/events');
  expect(wasReset()).toBe(false);
});

test('after an outage it connects again and catches up', async () => {
  const refused = mockApi('GET /events', problem(503, 'Down.'));
  streams[0].end();
  await waitFor(() => expect(refused).not.toHaveLength(0));
  serveStreams();
  await waitFor(() => expect(wasReset()).toBe(true));
  expect(streams).toHaveLength(2);
});

test('a hidden tab closes its stream, and catches up when it is shown', async () => {
  setHidden(true);
  await waitFor(() => expect(streams[0].request.signal.aborted).toBe(true));
  expect(streams).toHaveLength(1);
  setHidden(false);
  await waitFor(() => expect(wasReset()).toBe(true));
  expect(streams).toHaveLength(2);
});
