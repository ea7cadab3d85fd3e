import type { Flag } from '@halyard/shared-api/schemas';
import { summarizeTargeting } from '@halyard/shared-api/targeting/summary';
import { Form, Slider } from 'antd';
import type { ReactNode } from 'react';
import { PercentageInput } from '../controls/percentage-input';
import styles from './flag-dialog.module.css';

const RULES_LENGTH = 100;
const MARKS = Object.fromEntries([0, 25, 50, 75, 100].map((mark) => [mark, `${mark}%`]));

/** What Form.Item gives its control. */
interface ControlProps {
  id?: string;
  'aria-describedby'?: string;
  value?: number;
  onChange?: (value: number) => void;
}

function AudienceControl({ id, 'aria-describedby': describedBy, value, onChange }: ControlProps): ReactNode {
  return (
    <div className={styles.audience}>
      <PercentageInput id={id} aria-describedby={describedBy} value={value} onChange={onChange} />
      <Slider
        value={value}
        onChange={onChange}
        marks={MARKS}
        tooltip={{ formatter: null }}
        ariaLabelForHandle="Audience"
        ariaValueTextFormatterForHandle={(percentage) => `${percentage}%`}
      />
    </div>
  );
}

export function AudienceField({ flag }: { flag: Flag | undefined }): ReactNode {
  const form = Form.useFormInstance();
  const percentage = Form.useWatch<number | undefined>('percentage') ?? (form.getFieldValue('percentage') as number);
  const rounding = !Number.isInteger(percentage) && (
    <p className={styles.audienceNote}>
      SDKs that evaluate locally, such as Unleash’s server SDKs, round this down to {Math.floor(percentage)}%.
    </p>
  );
  // Tags are left out of the sentence: they have their own field, which may be changing too.
  const rules = flag && flag.rules.length > 0 && (
    <p className={styles.audienceNote}>
      Rules come first. {summarizeTargeting({ ...flag, percentage, tags: [] }, RULES_LENGTH)}
    </p>
  );
  return (
    <Form.Item
      name="percentage"
      label={`Audience ${percentage}%`}
      extra={
        (rules || rounding) && (
          <>
            {rules}
            {rounding}
          </>
        )
      }
    >
      <AudienceControl />
    </Form.Item>
  );
}
