import type { SegmentState } from '@halyard/shared-api/schemas';
import { Form, Input } from 'antd';
import { useId, type ReactNode } from 'react';
import { ConditionsEditor } from '../conditions/conditions-editor';
import type { DraftProblems } from './draft';

interface SegmentFieldsProps {
  draft: SegmentState;
  onChange: (draft: SegmentState) => void;
  problems: DraftProblems;
  /** Also points at fields that are merely unfinished. */
  showProblems: boolean;
  disabled: boolean;
}

export function SegmentFields({ draft, onChange, problems, showProblems, disabled }: SegmentFieldsProps): ReactNode {
  const id = useId();
  const nameProblem = showProblems || draft.name !== '' ? problems.name : undefined;
  // Each condition shows its own problem.
  const listProblem = showProblems && draft.conditions.length === 0 ? problems.conditions : undefined;
  const complaint = (problem?: string): Parameters<typeof Form.Item>[0] =>
    problem ? { validateStatus: 'error', help: <span role="alert">{problem}</span> } : {};

  return (
    <Form layout="vertical" component="div" disabled={disabled}>
      <Form.Item label="Name" htmlFor={`${id}name`} {...complaint(nameProblem)}>
        <Input
          id={`${id}name`}
          aria-invalid={Boolean(nameProblem)}
          autoComplete="off"
          dir="auto"
          placeholder="Such as Beta testers"
          value={draft.name}
          onChange={({ target }) => onChange({ ...draft, name: target.value })}
        />
      </Form.Item>
      <Form.Item label="Description" htmlFor={`${id}description`} {...complaint(problems.description)}>
        <Input.TextArea
          id={`${id}description`}
          aria-invalid={Boolean(problems.description)}
          rows={2}
          dir="auto"
          value={draft.description}
          onChange={({ target }) => onChange({ ...draft, description: target.value })}
        />
      </Form.Item>
      <Form.Item label="Who is in it" {...complaint(listProblem)}>
        <ConditionsEditor
          label="Conditions"
          conditions={draft.conditions}
          onChange={(conditions) => onChange({ ...draft, conditions })}
          showProblems={showProblems}
        />
      </Form.Item>
    </Form>
  );
}
