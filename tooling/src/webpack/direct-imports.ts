import ts from 'typescript';
import { antdExports } from '../antd-exports';

const antdFolders = antdExports();

function moduleOf(library: string, name: string): string | undefined {
  if (library === '@ant-design/icons' && /(?:Outlined|Filled|TwoTone)$/.test(name))
    return `${library}/es/icons/${name}`;
  const folder = library === 'antd' ? antdFolders.get(name) : undefined;
  return folder && `antd/es/${folder}`;
}

function split(statement: ts.Statement): ts.Statement[] {
  if (!ts.isImportDeclaration(statement) || !ts.isStringLiteral(statement.moduleSpecifier)) return [statement];
  const library = statement.moduleSpecifier.text;
  const bindings = statement.importClause?.namedBindings;
  if (!bindings || !ts.isNamedImports(bindings) || statement.importClause.name) return [statement];
  if (library !== 'antd' && library !== '@ant-design/icons') return [statement];

  const { factory } = ts;
  return bindings.elements.map((element) => {
    const direct = moduleOf(library, (element.propertyName ?? element.name).text);
    const clause = direct
      ? factory.createImportClause(undefined, element.name, undefined)
      : factory.createImportClause(undefined, undefined, factory.createNamedImports([element]));
    return factory.createImportDeclaration(undefined, clause, factory.createStringLiteral(direct ?? library));
  });
}

/**
 * Turns `import { Table } from 'antd'` into `import Table from 'antd/es/table'`. The shell shares antd component by
 * component under those names, so a page downloads only the ones that it shows. Icons get the same to build faster.
 */
export const directImports: ts.TransformerFactory<ts.SourceFile> = () => (file) =>
  ts.factory.updateSourceFile(file, file.statements.flatMap(split));
