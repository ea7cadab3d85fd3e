import { queryClient } from '@halyard/shared-api';
import { afterAll, afterEach, beforeAll } from '@jest/globals';
import { cleanup } from '@testing-library/react';
import { http, HttpResponse, type JsonBodyType } from 'msw';
import { setupServer } from 'msw/node';

export const mockServer = setupServer();

beforeAll(() => mockServer.listen({ onUnhandledRequest: 'error' }));
afterEach(() => {
  cleanup();
  queryClient.clear();
  mockServer.resetHandlers();
});
afterAll(() => mockServer.close());

export interface Call {
  url: URL;
  headers: Headers;
  body: unknown;
}

type Reply = JsonBodyType | Response;
type Method = 'GET' | 'POST' | 'PUT' | 'DELETE';

/** Answers a call such as "GET /projects/:id" from now on, and returns the list that collects the calls made. */
export function mockApi(
  route: `${Method} /${string}`,
  reply?: Reply | ((call: Call) => Reply | Promise<Reply>),
): Call[] {
  const [method = '', path = ''] = route.split(' ');
  const calls: Call[] = [];
  mockServer.use(
    http[method.toLowerCase() as Lowercase<Method>](`/api${path}`, async ({ request }) => {
      const text = await request.text();
      const call = { url: new URL(request.url), headers: request.headers, body: text && (JSON.parse(text) as unknown) };
      calls.push(call);
      const answer = (typeof reply === 'function' ? await reply(call) : reply) as Reply;
      if (answer instanceof Response) return answer.clone();
      return answer === undefined ? new HttpResponse(null, { status: 204 }) : HttpResponse.json(answer);
    }),
  );
  return calls;
}

/** A refusal as the server words it. */
export function problem(status: number, detail: string): Response {
  return Response.json({ status, detail }, { status, headers: { 'content-type': 'application/problem+json' } });
}
