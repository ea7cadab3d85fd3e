import { useState } from 'react';
import { NavigationType, useLocation, useNavigationType, useSearchParams } from 'react-router-dom';
import type { Person } from './person';

/** Keeps an attribute named "page" or "user" apart from those parameters. */
const ATTRIBUTE = 'attr.';

export interface Question {
  person: Person;
  search: string;
  /** The one environment to show; empty for all. */
  environmentId: string;
  page: number;
}

function read(query: string): Question {
  const params = new URLSearchParams(query);
  const text = (name: string): string => params.get(name) ?? '';
  const attributes = [...params].flatMap(([name, value]): [string, string][] =>
    name.startsWith(ATTRIBUTE) && name !== ATTRIBUTE ? [[name.slice(ATTRIBUTE.length), value]] : [],
  );
  return {
    person: { userId: text('user'), tags: text('tags'), attributes: new Map(attributes) },
    search: text('search'),
    environmentId: text('environment').toLowerCase(),
    page: /^[1-9]\d{0,5}$/.test(text('page')) ? Number(text('page')) : 1,
  };
}

function write({ person, search, environmentId, page }: Question): URLSearchParams {
  const entries: [string, string][] = [
    ['user', person.userId],
    ['tags', person.tags],
    ...[...person.attributes].map(([name, text]): [string, string] => [ATTRIBUTE + name, text]),
    ['search', search],
    ['environment', environmentId],
    ['page', page > 1 ? String(page) : ''],
  ];
  return new URLSearchParams(entries.filter(([, text]) => text !== ''));
}

/** The page's question. It lives in the address, so that a link shows a teammate the same answers. */
export function useQuestion(): [Question, (change: Partial<Question>) => void] {
  const { search: query } = useLocation();
  const [, setParams] = useSearchParams();
  // The router renders a new address later than a key press needs its letter, so the fields keep their own text.
  const isOwnChange = useNavigationType() === NavigationType.Replace;
  const [state, setState] = useState(() => ({ question: read(query), query }));
  if (state.query !== query) setState({ question: isOwnChange ? state.question : read(query), query });

  function change(fields: Partial<Question>): void {
    const question = { ...state.question, ...fields };
    setState({ question, query });
    setParams(write(question), { replace: true });
  }
  return [state.question, change];
}
