import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const PACKAGE_FOLDER = /^.*node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/.][^\\/]*/;

function licenceOf(folder: string): string {
  const read = (file: string): string => readFileSync(join(folder, file), 'utf8');
  const { name, version, license } = JSON.parse(read('package.json')) as Record<'name' | 'version' | 'license', string>;
  const texts = readdirSync(folder, { withFileTypes: true }).filter(
    (file) => file.isFile() && /^(?:licen[cs]e|notice)/i.test(file.name),
  );
  return [`${name} ${version} (${license})`, ...texts.map((file) => read(file.name))].join('\n\n');
}

/** The licences of the packages that a bundle's files come from, which ask that their text travel with the copy. */
export function licencesOf(files: string[]): string {
  const folders = new Set(files.flatMap((file) => PACKAGE_FOLDER.exec(file) ?? []));
  // Some packages ship bundled code in a node_modules folder of their own, which their own licence covers.
  const packages = [...folders].filter((folder) => existsSync(join(folder, 'package.json')));
  return packages.sort().map(licenceOf).join('\n\n----\n\n');
}
