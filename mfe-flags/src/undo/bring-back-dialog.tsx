import type { DeletedFlagPreview } from '@halyard/shared-api/schemas';
import { listOf } from '@halyard/shared-api/targeting/sentences';
import { bringBackFlag, useDeletedFlag } from '@halyard/shared-api/undo';
import { formatTime } from '@halyard/shared-ui/format-time';
import { LoadFailure } from '@halyard/shared-ui/load-failure';
import { Loading } from '@halyard/shared-ui/load-state';
import { useToast } from '@halyard/shared-ui/toast';
import { Checkbox, Input } from 'antd';
import { useState, type ReactNode } from 'react';
import { DifferenceList } from '../differences/difference-list';
import { Confirmation, PreviewDialog, type PreviewControls } from './preview-dialog';
import styles from './undo.module.css';

type Place = DeletedFlagPreview['places'][number];

const isBarred = ({ refusal, mayRequest }: Place): boolean => refusal !== null && !mayRequest;

/** The name and the description are the same everywhere. */
function Settings({ place }: { place: Place }): ReactNode {
  const differences = place.differences.filter(({ field }) => field !== 'name' && field !== 'description');
  return <DifferenceList differences={differences} />;
}

function PlaceChoice(props: { place: Place; isChosen: boolean; onChange: (isChosen: boolean) => void }): ReactNode {
  const { place, isChosen, onChange } = props;
  const { environmentName, deletedAt, refusal } = place;
  return (
    <li className={styles.preview}>
      <Checkbox checked={isChosen} disabled={isBarred(place)} onChange={({ target }) => onChange(target.checked)}>
        <strong>
          <bdi>{environmentName}</bdi>
        </strong>
      </Checkbox>
      <p className={styles.quiet}>
        {deletedAt
          ? `Deleted here on ${formatTime(deletedAt)}.`
          : 'It was not here lately, so it would start switched off.'}{' '}
        {place.mayRequest ? 'Here it comes back only once a request is approved.' : refusal}
      </p>
      {(isChosen || deletedAt) && <Settings place={place} />}
    </li>
  );
}

interface FormProps extends PreviewControls {
  flag: DeletedFlagPreview;
  reload: () => Promise<unknown>;
}

function BringBackForm({ flag, reload, close, ask, show }: FormProps): ReactNode {
  const { flagId, key, nameTaken, places } = flag;
  const toast = useToast();
  const [choices, setChoices] = useState<Partial<Record<string, boolean>>>({});
  const [typedName, setTypedName] = useState('');
  const name = nameTaken ? typedName.trim() : undefined;
  const chosen = places.filter(
    (place) => !isBarred(place) && (choices[place.environmentId] ?? place.deletedAt !== null),
  );
  const asked = chosen.filter(({ mayRequest }) => mayRequest);
  const direct = chosen.filter(({ mayRequest }) => !mayRequest);
  const choose = (some: Place[], isChosen: boolean): void =>
    setChoices({ ...choices, ...Object.fromEntries(some.map(({ environmentId }) => [environmentId, isChosen])) });

  function whyNot(): string | undefined {
    if (places.length === 0) return 'The project has no environment. Add or restore one first.';
    if (chosen.length === 0) return places.every(isBarred) ? (places[0]?.refusal ?? '') : 'Choose an environment.';
    return name === '' ? 'Give it a new name.' : undefined;
  }

  async function confirm(): Promise<void> {
    // The requests go first: once the flag is back, the page that shows this dialog may be gone.
    if (asked.length > 0) {
      const payloads = asked.map(({ environmentId, change }) => ({
        flagId,
        environmentId,
        change: { ...change, name },
      }));
      const preview = asked.map((place) => (
        <div key={place.environmentId} className={styles.outcome}>
          <strong>{place.environmentName}</strong>
          <Settings place={place} />
        </div>
      ));
      if (!(await ask({ title: `Request to bring back “${flag.name}”`, preview, payloads }))) return;
      choose(asked, false);
    }
    if (direct.length > 0) {
      const environmentIds = direct.map(({ environmentId }) => environmentId);
      await bringBackFlag(flag, { environmentIds, name });
      const where = listOf(direct.map(({ environmentName }) => environmentName));
      toast.success('Flag is back', `“${name ?? flag.name}” is in ${where} again.`);
    }
    close();
  }

  const request = direct.length > 0 ? 'Request and Bring Back' : 'Request to Bring Back';
  return (
    <>
      <p>
        It keeps its id and its key, <code>{key}</code>, so applications find it again at once.
      </p>
      {nameTaken && (
        <label className={styles.outcome}>
          New name (another flag has this one now)
          <Input value={typedName} dir="auto" onChange={({ target }) => setTypedName(target.value)} />
        </label>
      )}
      <ul className={styles.places} aria-label="Environments">
        {places.map((place) => (
          <PlaceChoice
            key={place.environmentId}
            place={place}
            isChosen={chosen.includes(place)}
            onChange={(isChosen) => choose([place], isChosen)}
          />
        ))}
      </ul>
      <Confirmation
        label={asked.length > 0 ? request : 'Bring Back'}
        reason={whyNot()}
        confirm={confirm}
        onFailure={() => reload().then(show)}
        onCancel={close}
      />
    </>
  );
}

function BringBack({ flagId, ...controls }: PreviewControls & { flagId: string }): ReactNode {
  const query = useDeletedFlag(flagId);
  if (query.data) return <BringBackForm flag={query.data} reload={query.refetch} {...controls} />;
  return query.isPending ? <Loading fullHeight={false} /> : <LoadFailure subject="the preview" query={query} />;
}

export function BringBackDialog({ flagId, name }: { flagId: string; name: string }): ReactNode {
  return (
    <PreviewDialog title={`Bring back “${name}”`}>
      {(controls) => <BringBack flagId={flagId} {...controls} />}
    </PreviewDialog>
  );
}
