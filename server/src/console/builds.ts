import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { areaDescription, type DeployedArea } from '@halyard/shared-api/schemas';
import type { FastifyBaseLogger } from 'fastify';
import { z } from 'zod';

const AREA_NAME = /^mfe-[a-z0-9-]+$/;

const shellBuild = z.object({ build: z.string() });

export function shellFolder(rootDir: string): string {
  return join(rootDir, 'shell', 'dist');
}

/** Undefined for a name that no area can have, so that a request cannot name some other folder. */
export function areaFolder(rootDir: string, name: string): string | undefined {
  return AREA_NAME.test(name) ? join(rootDir, name, 'dist') : undefined;
}

export function readShellBuild(rootDir: string): Promise<string> {
  return readJson(join(shellFolder(rootDir), 'build.json'), shellBuild).then(
    ({ build }) => build,
    () => 'unknown',
  );
}

/** The areas that were built beside the server. One that cannot be read is logged and left out. */
export async function readBundledAreas(rootDir: string, log: FastifyBaseLogger): Promise<DeployedArea[]> {
  const areas = (await readdir(rootDir)).sort().map(async (name) => {
    const folder = areaFolder(rootDir, name);
    if (!folder) return [];
    try {
      return [{ ...(await readJson(join(folder, 'area.json'), areaDescription)), url: `/areas/${name}/` }];
    } catch (error) {
      log.warn({ reason: String(error) }, `The area ${name} is left out: its dist/area.json is missing or not valid`);
      return [];
    }
  });
  return (await Promise.all(areas)).flat();
}

async function readJson<Content>(path: string, schema: z.ZodType<Content>): Promise<Content> {
  return schema.parse(JSON.parse(await readFile(path, 'utf8')));
}
