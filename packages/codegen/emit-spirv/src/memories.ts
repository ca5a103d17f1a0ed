// A kernel's buffers, its shared memory and its launch's words. A buffer is declared once for each width of access to it, and the
// declarations share its binding.
import { bitWidth, type MemoryUse, type Value } from '@weft/kernel-ir';
import type { Code } from './code.ts';
import { Capability, Decoration, SCOPE, SEMANTICS, Storage, type Token } from './grammar.ts';
import type { Id, Module } from './module.ts';
import type { Feature } from './profile.ts';

/** In bits. The widest is a vector of four words. */
type Width = 8 | 16 | 32 | 128;

/** Where each of the launch's words lies. Its zero is one that no compiler can see through. */
export const LAUNCH = { groups: 0, zero: 1, scalars: 2 };

export class Memories {
  /** For each binding, its declarations. */
  readonly #views: Map<Value, Map<Width, Id>>;

  constructor(
    private readonly module: Module,
    private readonly use: MemoryUse,
    private readonly features: ReadonlySet<Feature>,
    private readonly launch: { readonly words: number; readonly isPushed: boolean },
  ) {
    this.#views = new Map([...use.bindings.keys()].map((pointer) => [pointer, new Map()]));
  }

  launchWord(code: Code, position: number): Id {
    const [{ module }, { words, isPushed }] = [this, this.launch];
    const storage = isPushed ? Storage.PushConstant : Storage.StorageBuffer;
    const block = module.once('launch', () => {
      const variable = this.#declare('launch', storage, this.#block(Array<Id>(words).fill(module.word)));
      if (!isPushed) this.#bind(variable, this.use.bindings.size, [Decoration.NonWritable]);
      return variable;
    });
    return code.hoisted(`launch ${position}`, () =>
      code.word(
        'Load',
        code.value('AccessChain', module.pointer(storage, module.word), block, module.number(position)),
      ),
    );
  }

  load(code: Code, value: Value, index: Id): Id {
    const [{ module }, { type, lanes, operands }] = [this, value];
    const [words, places] = [module.typeOf({ type: 'i32', lanes }), this.#placesOf(code, operands[0], index, lanes)];
    const bits =
      places.length === 1
        ? code.value('Load', words, places[0])
        : code.value('CompositeConstruct', words, ...places.map((place) => code.word('Load', place)));
    return type === 'f32' ? code.value('Bitcast', module.typeOf(value), bits) : bits;
  }

  store(code: Code, pointer: Value, index: Id, { type, lanes }: Value, id: Id): void {
    const width = bitWidth(type);
    if (width === 8 || width === 16) return this.#storeField(code, pointer, index, width, id);
    const bits = type === 'f32' ? code.value('Bitcast', this.module.typeOf({ type: 'i32', lanes }), id) : id;
    const places = this.#placesOf(code, pointer, index, lanes);
    places.forEach((place, lane) =>
      code.do(
        'Store',
        place,
        places.length === 1 ? bits : code.value('CompositeExtract', this.module.word, bits, lane),
      ),
    );
  }

  /** Decorates the buffers, once all accesses have been written. */
  finish(): void {
    [...this.use.bindings].forEach(([pointer, { isWritten }], binding) => {
      const views = [...(this.#views.get(pointer)?.values() ?? [])];
      const decorations = [
        ...(isWritten ? [] : [Decoration.NonWritable]),
        ...(isWritten && views.length > 1 ? [Decoration.Aliased] : []),
        ...(isWritten && this.use.sharesBindings ? [Decoration.Coherent] : []),
      ];
      for (const view of views) this.#bind(view, binding, decorations);
    });
  }

  /** Without the feature, two atomics change the field and leave its neighbours, which are other threads', as they are. */
  #storeField(code: Code, pointer: Value, index: Id, width: 8 | 16, word: Id): void {
    const { module } = this;
    if (this.features.has(`storage${width}`)) {
      const field = code.value('UConvert', this.#elementOf(width), word);
      return code.do('Store', this.#inBuffer(code, pointer, width, index), field);
    }
    const [fields, mask] = [32 / width, 2 ** width - 1];
    const place = this.#inBuffer(code, pointer, 32, code.word('ShiftRightLogical', index, Math.log2(fields)));
    const amount = code.word('IMul', code.word('BitwiseAnd', index, fields - 1), width);
    const update = (opcode: 'AtomicAnd' | 'AtomicOr', operand: Id): Id =>
      code.word(opcode, place, SCOPE.device, SEMANTICS.relaxed, operand);
    update('AtomicAnd', code.word('Not', code.word('ShiftLeftLogical', module.number(mask), amount)));
    update('AtomicOr', code.word('ShiftLeftLogical', code.word('BitwiseAnd', word, mask), amount));
  }

  /** A pointer to the words at `index`, or else one to each of them. */
  #placesOf(code: Code, pointer: Value, index: Id, lanes: number): Id[] {
    const [{ module }, shared] = [this, this.use.shared.get(pointer)];
    const vectorIndex = (): Id => code.word('ShiftRightLogical', index, 2);
    if (!shared)
      return [
        lanes === 1 ? this.#inBuffer(code, pointer, 32, index) : this.#inBuffer(code, pointer, 128, vectorIndex()),
      ];
    const { words, holdsVectors } = shared;
    const array = module.once(`shared ${pointer.id}`, () => {
      const [element, length] = holdsVectors ? [this.#elementOf(128), words / 4] : [module.word, words];
      const type = module.intern('TypeArray', undefined, element, module.number(length));
      return this.#declare(`shared${pointer.id}`, Storage.Workgroup, type);
    });
    const at = (width: Width, ...indices: Id[]): Id =>
      code.value('AccessChain', module.pointer(Storage.Workgroup, this.#elementOf(width)), array, ...indices);
    if (holdsVectors)
      return [lanes === 1 ? at(32, vectorIndex(), code.word('BitwiseAnd', index, 3)) : at(128, vectorIndex())];
    return Array.from({ length: lanes }, (_, lane) => at(32, lane === 0 ? index : code.word('IAdd', index, lane)));
  }

  #inBuffer(code: Code, pointer: Value, width: Width, index: Id): Id {
    const [{ module }, views, element] = [this, this.#views.get(pointer), this.#elementOf(width)];
    if (!views) throw new Error('a GPU kernel can index only its bindings and its shared memory');
    const block = module.once(`buffer of ${width}`, () => {
      const array = module.intern('TypeRuntimeArray', undefined, element);
      module.decorate(array, Decoration.ArrayStride, width / 8);
      return this.#block([array]);
    });
    const name = `binding${this.use.bindings.get(pointer)?.position}_${width}`;
    const view = views.get(width) ?? this.#declare(name, Storage.StorageBuffer, block);
    views.set(width, view);
    return code.value('AccessChain', module.pointer(Storage.StorageBuffer, element), view, module.number(0), index);
  }

  #elementOf(width: Width): Id {
    const { module } = this;
    if (width === 8) module.need('storage8', Capability.StorageBuffer8BitAccess, 'SPV_KHR_8bit_storage');
    if (width === 16) module.need('storage16', Capability.StorageBuffer16BitAccess);
    return width === 128 ? module.vector(module.word, 4) : module.intern('TypeInt', undefined, width, 0);
  }

  /** Its members are words, or else there is only one. */
  #block(members: readonly Id[]): Id {
    const { module } = this;
    const block = module.define('globals', 'TypeStruct', undefined, ...members);
    module.decorate(block, Decoration.Block);
    members.forEach((_, at) => module.add('decorations', 'MemberDecorate', block, at, Decoration.Offset, 4 * at));
    return block;
  }

  #declare(name: string, storage: Token, type: Id): Id {
    const variable = this.module.define('globals', 'Variable', this.module.pointer(storage, type), storage);
    this.module.add('names', 'Name', variable, name);
    return variable;
  }

  #bind(variable: Id, binding: number, decorations: readonly Token[]): void {
    this.module.decorate(variable, Decoration.DescriptorSet, 0);
    this.module.decorate(variable, Decoration.Binding, binding);
    for (const decoration of decorations) this.module.decorate(variable, decoration);
  }
}
