// A real device behind a wrapper that counts what is asked of it, and can pretend to have lower limits, too little memory
// or a lesser compiler.

type Limit =
  | 'maxBufferSize'
  | 'maxStorageBufferBindingSize'
  | 'maxStorageBuffersPerShaderStage'
  | 'maxComputeWorkgroupsPerDimension';

export interface Pretences {
  readonly limits?: Partial<Record<Limit, number>>;
  /** WGSL that the compiler rejects. */
  readonly unknownSyntax?: string;
}

const noCounts = () => ({
  submits: 0,
  launches: 0,
  readBacks: 0,
  bytesRead: 0,
  /** To tensors, and so without uniforms. */
  bytesWritten: 0,
  allocations: 0,
  pipelines: 0,
  bindGroups: 0,
});

export type Counts = ReturnType<typeof noCounts>;

const UNIFORM = 0x40;

/** An object that has `changes`, and is otherwise `real`. */
function wrap<T extends object>(real: T, changes: Partial<T>): T {
  return new Proxy(changes, {
    get(_, key) {
      const value: unknown = Reflect.get(key in changes ? changes : real, key);
      return typeof value === 'function' ? value.bind(real) : value;
    },
  }) as T;
}

export class WatchedDevice {
  readonly device: GPUDevice;
  /** Each buffer that has not been destroyed. */
  readonly live = new Set<GPUBuffer>();
  readonly shaders: string[] = [];
  /** Limits that were passed, and errors that no scope caught. */
  readonly misuses: string[] = [];
  /** The most rows of workgroups that a launch has had. */
  mostRows = 0;
  /** Whether an allocation fails. */
  refuses: (descriptor: GPUBufferDescriptor) => boolean = () => false;
  /** Called just after each submit. */
  onSubmit = (): void => {};

  #counts = noCounts();
  readonly #scopes: { filter: GPUErrorFilter; error?: GPUError }[] = [];

  constructor(
    readonly real: GPUDevice,
    { limits = {}, unknownSyntax }: Pretences = {},
  ) {
    real.onuncapturederror = ({ error }) => void this.misuses.push(error.message);
    this.device = wrap(real, {
      limits: wrap<GPUSupportedLimits>(real.limits, limits),
      queue: this.#queue(),
      pushErrorScope: (filter) => {
        this.#scopes.push({ filter });
        return real.pushErrorScope(filter);
      },
      popErrorScope: () => {
        const pretended = this.#scopes.pop()?.error;
        return real.popErrorScope().then((error) => pretended ?? error);
      },
      createBuffer: (descriptor) => this.#createBuffer(descriptor),
      createBindGroup: (descriptor) => {
        const [, ...storage] = [...descriptor.entries].map(({ resource }) => (resource as GPUBufferBinding).buffer);
        this.#check('maxStorageBuffersPerShaderStage', storage.length);
        for (const { size } of storage) this.#check('maxStorageBufferBindingSize', size);
        return this.#count('bindGroups', real.createBindGroup(descriptor));
      },
      createShaderModule: (descriptor) => {
        this.shaders.push(descriptor.code);
        const code = unknownSyntax ? descriptor.code.replace(unknownSyntax, '?') : descriptor.code;
        return real.createShaderModule({ ...descriptor, code });
      },
      createComputePipeline: (descriptor) => this.#count('pipelines', real.createComputePipeline(descriptor)),
      createComputePipelineAsync: (descriptor) => this.#count('pipelines', real.createComputePipelineAsync(descriptor)),
      createCommandEncoder: () => this.#encoder(),
    });
  }

  get liveBytes(): number {
    return [...this.live].reduce((sum, { size }) => sum + size, 0);
  }

  /** What is asked of the device while `action` runs. */
  async during(action: () => Promise<unknown>): Promise<Counts> {
    this.#counts = noCounts();
    await action();
    return { ...this.#counts };
  }

  #count<T>(what: keyof Counts, result: T): T {
    this.#counts[what]++;
    return result;
  }

  #check(limit: Limit, value: number): void {
    if (value > this.device.limits[limit]) this.misuses.push(`${value} is over ${limit}`);
  }

  #queue(): GPUQueue {
    const { queue } = this.real;
    return wrap(queue, {
      submit: (commands) => {
        this.#count('submits', queue.submit(commands));
        return void this.onSubmit();
      },
      writeBuffer: (buffer, offset, data: Uint8Array<ArrayBuffer>) => {
        if (!(buffer.usage & UNIFORM)) this.#counts.bytesWritten += data.byteLength;
        if (Reflect.get(data.buffer, 'resizable')) this.misuses.push('browsers take no resizable memory');
        return queue.writeBuffer(buffer, offset, data);
      },
    });
  }

  #encoder(): GPUCommandEncoder {
    const encoder = this.real.createCommandEncoder();
    return wrap(encoder, {
      beginComputePass: (descriptor) => {
        const pass = encoder.beginComputePass(descriptor);
        return wrap(pass, {
          dispatchWorkgroups: (columns, rows = 1) => {
            this.#check('maxComputeWorkgroupsPerDimension', columns);
            this.#check('maxComputeWorkgroupsPerDimension', rows);
            this.mostRows = Math.max(this.mostRows, rows);
            return this.#count('launches', pass.dispatchWorkgroups(columns, rows));
          },
        });
      },
    });
  }

  /** Dawn takes no stand-in for a buffer, so the methods of the real one are replaced. */
  #createBuffer(descriptor: GPUBufferDescriptor): GPUBuffer {
    this.#check('maxBufferSize', descriptor.usage & UNIFORM ? 0 : descriptor.size);
    const buffer = this.refuses(descriptor) ? this.#fail(descriptor) : this.real.createBuffer(descriptor);
    const [mapAsync, destroy] = [buffer.mapAsync.bind(buffer), buffer.destroy.bind(buffer)];
    const methods: Partial<GPUBuffer> = {
      mapAsync: (mode, offset = 0, size = buffer.size - offset) => {
        this.#counts.bytesRead += size;
        return this.#count('readBacks', mapAsync(mode, offset, size));
      },
      destroy: () => {
        this.live.delete(buffer);
        return destroy();
      },
    };
    for (const [name, value] of Object.entries(methods)) Object.defineProperty(buffer, name, { value });
    this.live.add(buffer);
    return this.#count('allocations', buffer);
  }

  /** As when memory runs out: an invalid buffer, and an error in the nearest scope for that. */
  #fail({ size }: GPUBufferDescriptor): GPUBuffer {
    const scope = this.#scopes.findLast(({ filter }) => filter === 'out-of-memory');
    if (scope) scope.error ??= { message: 'there is no memory left' } as GPUError;
    else this.misuses.push('no scope catches a failed allocation');
    this.real.pushErrorScope('validation');
    const invalid = this.real.createBuffer({ size, usage: 0 });
    void this.real.popErrorScope();
    return invalid;
  }
}
