// A function's inputs: the sizes of their dynamic dims, and where their values come from.
import { formatTensorType, type TensorSpec } from '@weft/module-format';
import { FileButton } from '../controls/file-button.tsx';
import { inputLabel, labelsOfDims } from './dynamic-dims.ts';
import { roleOf } from './input-roles.ts';
import { chooseInputs, inputs, seed } from './state.ts';

function give(position: number, value: File | string): void {
  chooseInputs({ given: new Map(inputs.value.given).set(position, value) });
}

export function InputFields({ specs }: { specs: readonly TensorSpec[] }) {
  if (specs.length === 0) return <p class="fields muted">This function takes no inputs.</p>;
  const { sizes, given } = inputs.value;
  const resize = (label: string, size: number) => chooseInputs({ sizes: new Map(sizes).set(label, size) });
  const setByFiles = specs.flatMap((spec, at) => (given.get(at) instanceof File ? labelsOfDims(spec, at) : []));
  return (
    <>
      <div class="fields">
        {[...sizes]
          .filter(([label]) => !setByFiles.includes(label))
          .map(([label, size]) => (
            <WholeNumber key={label} label={label} value={size} onChange={(value) => resize(label, value)} />
          ))}
        <WholeNumber label="Seed" value={seed.value} onChange={(value) => (seed.value = value)} />
        {specs.length > 1 && (
          <FileButton
            label="Upload all inputs"
            accept=".npz"
            onFiles={([file]) => chooseInputs({ given: new Map(specs.map((_, at) => [at, file])) })}
          >
            Upload all (.npz)…
          </FileButton>
        )}
      </div>
      <ul class="inputs" aria-label="Inputs">
        {specs.map((spec, position) => (
          <InputRow key={position} spec={spec} position={position} />
        ))}
      </ul>
    </>
  );
}

/** While it holds no such number, the browser says so and won't submit the form. */
function WholeNumber({ label, value, onChange }: { label: string; value: number; onChange(value: number): void }) {
  return (
    <label class="field">
      <span>{label}</span>
      <input
        type="number"
        required
        min={0}
        max={2 ** 31 - 1}
        value={value}
        onInput={({ currentTarget }) => currentTarget.validity.valid && onChange(currentTarget.valueAsNumber)}
      />
    </label>
  );
}

function InputRow({ spec, position }: { spec: TensorSpec; position: number }) {
  const [label, value] = [inputLabel(spec, position), inputs.value.given.get(position) ?? ''];
  return (
    <li>
      <p class="code">
        <strong>{label}</strong> <span class="muted">{formatTensorType(spec.type, spec.shape, spec.dimNames)}</span>
      </p>
      {typeof value === 'string' ? (
        <input
          class="grow"
          aria-label={`Values of ${label}`}
          placeholder={`${roleOf(spec)?.description ?? 'seeded'}, or type values`}
          value={value}
          onInput={({ currentTarget }) => give(position, currentTarget.value)}
        />
      ) : (
        <>
          <span class="code grow">{value.name}</span>
          <button type="button" aria-label={`Remove the file of ${label}`} onClick={() => give(position, '')}>
            Remove
          </button>
        </>
      )}
      <FileButton label={`Upload ${label}`} accept=".npy,.npz" onFiles={([file]) => give(position, file)}>
        Upload…
      </FileButton>
    </li>
  );
}
