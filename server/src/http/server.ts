import Fastify, {
  LogController,
  type FastifyBaseLogger,
  type FastifyInstance,
  type FastifyRequest,
  type RawReplyDefaultExpression,
  type RawRequestDefaultExpression,
  type RawServerDefault,
} from 'fastify';
import type { ZodTypeProvider } from 'fastify-type-provider-zod';
import type { Config } from '../config';
import { HttpError } from './errors';
import { sendProblem } from './problems';
import { compileValidator } from './validation';

/** A Fastify instance whose handlers take their types from the route's zod schemas. */
export type Api = FastifyInstance<
  RawServerDefault,
  RawRequestDefaultExpression,
  RawReplyDefaultExpression,
  FastifyBaseLogger,
  ZodTypeProvider
>;

declare module 'fastify' {
  interface FastifyContextConfig {
    /** Keeps a route out of the request log. */
    unlogged?: boolean;
  }
}

const DRAIN_MS = 5000;

/** Fastify with the rules that hold for every route: validation, errors, logging and closing. */
export function createServer(config: Config): Api {
  const logsRequests = ['trace', 'debug', 'info'].includes(config.logLevel);
  const app = Fastify({
    logger: { level: config.logLevel, serializers: { req: describeRequest } },
    logController: new LogController({
      disableRequestLogging: logsRequests ? (request) => request.routeOptions.config.unlogged === true : true,
    }),
    // Above anything that a schema accepts, so that it is the schema that names what is too long.
    routerOptions: { maxParamLength: 4096 },
    frameworkErrors: sendProblem,
  }).withTypeProvider<ZodTypeProvider>();

  app.setValidatorCompiler(compileValidator);
  // The compiler checks replies against their schemas, and so do the tests; at run time a big one cannot afford it.
  app.setSerializerCompiler(() => (data) => JSON.stringify(data));
  app.setErrorHandler(sendProblem);
  app.setNotFoundHandler((request) => {
    throw new HttpError(404, `There is no call ${request.method} ${pathOf(request)}. /api/openapi.json lists them.`);
  });
  app.addHook('onRequest', (request, _reply, done) => {
    done(request.url.includes('%00') ? new HttpError(400, 'The address must not contain a NUL character.') : undefined);
  });
  drainOnClose(app);
  return app;
}

function pathOf({ url }: Pick<FastifyRequest, 'url'>): string {
  return url.replace(/\?.*/s, '');
}

/** Queries and invitation links can hold secrets, so neither is logged. */
function describeRequest(request: Pick<FastifyRequest, 'method' | 'url'>): { method: string; url: string } {
  return { method: request.method, url: pathOf(request).replace(/\/join\/.*/s, '/join/…') };
}

/** Node would wait for a connection that was busy when the close began until its keep-alive ran out. */
function drainOnClose(app: Api): void {
  app.addHook('preClose', (done) => {
    const idle = setInterval(() => app.server.closeIdleConnections(), 50).unref();
    const late = setTimeout(() => app.server.closeAllConnections(), DRAIN_MS).unref();
    app.server.once('close', () => {
      clearInterval(idle);
      clearTimeout(late);
    });
    done();
  });
}
