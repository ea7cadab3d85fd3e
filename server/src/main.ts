import { readConfig } from './config';
import { serve } from './serve';
import { StartError } from './start-error';

async function main([command = 'serve', ...rest]: string[]): Promise<void> {
  if (command !== 'serve' || rest.length > 0) {
    throw new StartError(`Unknown command: ${[command, ...rest].join(' ')}\nUsage: halyard [serve]`);
  }
  await serve(readConfig(process.env));
}

try {
  await main(process.argv.slice(2));
} catch (error) {
  console.error(error instanceof StartError ? `Halyard cannot start. ${error.message}` : error);
  process.exitCode = 1;
}
