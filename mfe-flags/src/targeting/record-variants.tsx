import type { ReactNode } from 'react';
import { OffValueField } from '../variants/off-value-field';
import { VariantsEditor } from '../variants/variants-editor';
import { Fold } from './fold';
import { stickinessProblem } from './settings';
import { StickinessField } from './stickiness-field';
import styles from './targeting.module.css';
import type { Draft } from './use-draft';

export function RecordVariants({ draft, showProblems }: { draft: Draft; showProblems: boolean }): ReactNode {
  const { rules, variants, variantStickiness, offValue } = draft.settings;
  const servesValues = variants.length > 0 || offValue !== null || rules.some((rule) => rule.variants?.length);
  return (
    <Fold title="Variants" gist="Serve a value, or split those who get the flag" matters={servesValues}>
      <div className={styles.stack}>
        <VariantsEditor
          label="Variants of the flag"
          variants={variants}
          showProblems={showProblems}
          onChange={(changed) => draft.edit({ variants: changed })}
        />
        {(variants.length > 1 || variantStickiness !== null) && (
          <StickinessField
            words="Variants stick to"
            label="Variants stick to"
            value={variantStickiness}
            problem={showProblems ? stickinessProblem(variantStickiness) : undefined}
            onChange={(name) => draft.edit({ variantStickiness: name ?? null })}
          />
        )}
        {servesValues && (
          <OffValueField value={offValue} variants={variants} onChange={(value) => draft.edit({ offValue: value })} />
        )}
      </div>
    </Fold>
  );
}
