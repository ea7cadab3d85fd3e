import type { FastifyInstance } from 'fastify';
import type { Config } from './config';
import { registerConsole } from './console/routes';
import { closeDeps, openDeps } from './deps';
import { environmentRoutes } from './environments/routes';
import { statusRoutes } from './evaluation/status-routes';
import { flagRoutes } from './flags/routes';
import { healthRoutes } from './health/routes';
import { historyRoutes } from './history/routes';
import { acceptJson } from './http/bodies';
import { registerOpenApi } from './http/openapi';
import { compressReplies } from './http/replies';
import { createServer, type Api } from './http/server';
import { invitationRoutes } from './invitations/routes';
import { keyRoutes } from './keys/routes';
import { liveRoutes } from './live/routes';
import { messageRoutes } from './messages/routes';
import { projectRoutes } from './projects/routes';
import { sdkRoutes, sdkTokenRoutes } from './sdk/routes';
import { registerSignIn } from './sign-in';
import { transferRoutes } from './transfer/routes';
import { refuseTrialOnRealData, requireSignIn } from './users/authenticate';
import { userRoutes } from './users/routes';

/** The whole server, not yet listening. Closing it releases everything that it opened. */
export async function buildApp(config: Config): Promise<FastifyInstance> {
  const app = createServer(config);
  const deps = await openDeps(config, app.log);
  app.addHook('onClose', () => closeDeps(deps));

  try {
    await refuseTrialOnRealData(deps);
    const signIn = await registerSignIn(app, config);
    await registerOpenApi(app, config);

    // Open to anyone, or to an API key.
    healthRoutes(app, deps);
    await app.register(statusRoutes, { prefix: '/api/flags/status', deps });
    await app.register(sdkRoutes, { prefix: '/api', deps });

    // The console's API: every route in here needs a signed-in user.
    await app.register(
      async (api: Api) => {
        requireSignIn(api, deps, signIn);
        acceptJson(api);
        await compressReplies(api);

        userRoutes(api);
        projectRoutes(api, deps);
        environmentRoutes(api, deps);
        invitationRoutes(api, deps);
        keyRoutes(api, deps);
        sdkTokenRoutes(api, deps);
        transferRoutes(api, deps);
        flagRoutes(api, deps);
        historyRoutes(api, deps);
        messageRoutes(api, deps);
        liveRoutes(api, deps);
      },
      { prefix: '/api' },
    );

    await registerConsole(app, { config, signIn });
    return app;
  } catch (error) {
    await app.close();
    throw error;
  }
}
