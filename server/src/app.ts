import type { FastifyInstance } from 'fastify';
import { activityRoutes } from './activity/routes';
import { lastKnownReleases } from './areas/last-known-releases';
import { areaRoutes } from './areas/routes';
import { bulkRoutes } from './bulk/routes';
import { cleanUpRoutes } from './clean-up/routes';
import type { Config } from './config';
import { registerConsole } from './console/routes';
import { closeDeps, openDeps, type Deps } from './deps';
import { environmentRoutes } from './environments/routes';
import { statusRoutes } from './evaluation/status-routes';
import { addStatusShortcut } from './evaluation/status-shortcut';
import { explainRoutes } from './explain/routes';
import { flagRoutes } from './flags/routes';
import { healthRoutes } from './health/routes';
import { historyRoutes } from './history/routes';
import { acceptJson } from './http/bodies';
import { addBrowserRules } from './http/browser-rules';
import { registerOpenApi } from './http/openapi';
import { compressReplies } from './http/replies';
import { createServer, type Api } from './http/server';
import { invitationRoutes } from './invitations/routes';
import { keyRoutes } from './keys/routes';
import { liveRoutes } from './live/routes';
import { messageRoutes } from './messages/routes';
import { registerMetrics } from './metrics/routes';
import { projectRoutes } from './projects/routes';
import { requestRoutes } from './requests/routes';
import { brakeRoutes } from './schedules/brake-routes';
import { scheduleRoutes } from './schedules/routes';
import { Scheduler } from './schedules/scheduler';
import { sdkRoutes } from './sdk/routes';
import { sdkTokenRoutes } from './sdk/tokens/routes';
import { segmentRoutes } from './segments/routes';
import { registerSignIn, type SignIn } from './sign-in';
import { tokenRoutes } from './tokens/routes';
import { transferRoutes } from './transfer/routes';
import { undoRoutes } from './undo/routes';
import { unleashImportRoutes } from './unleash-import/routes';
import { refuseTrialOnRealData, requireSignIn } from './users/authenticate';
import { userRoutes } from './users/routes';
import { webhookRoutes } from './webhooks/routes';
import { registerWebhookSender } from './webhooks/sender';

/** The whole server, not yet listening. Closing it releases everything that it opened. */
export async function buildApp(config: Config): Promise<FastifyInstance> {
  const app = createServer(config);
  const deps = await openDeps(config, app.log);
  app.addHook('onClose', () => closeDeps(deps));
  // Only a server that listens takes steps, so neither a command on the host nor a failed start does.
  const scheduler = new Scheduler(deps, app.log);
  app.addHook('onListen', () => scheduler.start()).addHook('preClose', () => scheduler.close());

  try {
    await refuseTrialOnRealData(deps);
    const signIn = await registerSignIn(app, config);
    await registerOpenApi(app, config);
    registerMetrics(app, deps);
    registerWebhookSender(app, deps);

    addStatusShortcut(app, deps, signIn);
    await app.register(statusRoutes, { prefix: '/api/flags/status', deps });
    await app.register(sdkRoutes, { prefix: '/api', deps });

    // In a scope of their own, so that evaluations pay for none of these headers.
    await app.register(async (site: Api) => {
      await addBrowserRules(site, config);
      healthRoutes(site, deps);
      await site.register((api: Api) => brakeRoutes(api, deps), { prefix: '/api' });
      await site.register((api: Api) => consoleApi(api, deps, signIn), { prefix: '/api' });
      await registerConsole(site, { config, signIn, readReleases: await lastKnownReleases(deps.db) });
    });
    return app;
  } catch (error) {
    await app.close();
    throw error;
  }
}

/** Every route in here needs a signed-in user or a token. */
async function consoleApi(api: Api, deps: Deps, signIn: SignIn): Promise<void> {
  requireSignIn(api, deps, signIn);
  acceptJson(api);
  await compressReplies(api);

  userRoutes(api);
  tokenRoutes(api, deps);
  projectRoutes(api, deps);
  environmentRoutes(api, deps);
  invitationRoutes(api, deps);
  keyRoutes(api, deps);
  sdkTokenRoutes(api, deps);
  transferRoutes(api, deps);
  unleashImportRoutes(api, deps);
  flagRoutes(api, deps);
  bulkRoutes(api, deps);
  cleanUpRoutes(api, deps);
  segmentRoutes(api, deps);
  requestRoutes(api, deps);
  scheduleRoutes(api, deps);
  explainRoutes(api, deps);
  historyRoutes(api, deps);
  webhookRoutes(api, deps);
  undoRoutes(api, deps);
  activityRoutes(api, deps);
  messageRoutes(api, deps);
  areaRoutes(api, deps);
  liveRoutes(api, deps);
}
