// A Vulkan instance, with the Khronos validation layer if that is asked for. A thread's models share it.

import { handleFrom, textOf } from '@weft/driver-core';
import { messageOf, WeftError } from '@weft/module-format';
import { IncompatibleCodeError } from '@weft/runtime';
import { VK } from './constants.ts';
import { LAYOUTS } from './layouts.ts';
import { koffi } from './koffi.ts';
import { checked, failedWith, listFrom, loadLibrary, type Argument, type Library } from './library.ts';
import { chain, pack, type Struct } from './structs.ts';

export const INSTALL_DRIVER =
  "install the GPU's Vulkan driver (on Debian, apt install mesa-vulkan-drivers, which also has one in software)";

const LAYER = 'VK_LAYER_KHRONOS_validation';
const PORTABILITY = 'VK_KHR_portability_enumeration';
const LAYER_SETTINGS = 'VK_EXT_layer_settings';
const LOADER_WITH_SETTINGS = VK.API_VERSION_1_3 + 272;

const SETTINGS = {
  validate_sync: true,
  syncval_submit_time_validation: true,
  syncval_shader_accesses_heuristic: true,
  // A fault must fail every call that has it, and every run.
  enable_message_limit: false,
  check_shaders_caching: false,
};

const MOST_QUOTED = 3;

export function extensionsFrom(call: (...values: Argument[]) => number, ...values: Argument[]): string[] {
  const { bytes, others } = LAYOUTS.ExtensionProperties;
  return listFrom(call, bytes, ...values).map((item) => textOf(item.subarray(others.extensionName)));
}

export function layerTakesSettings(vk: Library): boolean {
  return extensionsFrom(vk.vkEnumerateInstanceExtensionProperties, Buffer.from(`${LAYER}\0`)).includes(LAYER_SETTINGS);
}

export interface Instance {
  readonly vk: Library;
  readonly handle: bigint;
  /** The newest version of Vulkan that may be used. */
  readonly version: number;
  readonly validates: boolean;
}

const instances = new Map<boolean, Instance>();

/** What the layer has reported since the last check. */
const messages: string[] = [];
let callback: bigint | undefined;

/**
 * It is never destroyed. Making one is slow, and after about ten have come and gone, NVIDIA's driver has been reported to
 * give kernels wrong positions in their subgroups.
 */
export function sharedInstance(validates: boolean): Instance {
  const instance = instances.get(validates) ?? (validates ? createInstance(loadLibrary(), true) : heritableInstance());
  instances.set(validates, instance);
  return instance;
}

const HERITAGE = 'weft.vulkan.instance';

/**
 * Workers that a thread starts later use its instance, since one of their own would outlive them, with the driver's threads
 * and memory. That can't be done for one that validates, whose messages go to one thread.
 */
function heritableInstance(): Instance {
  const vk = loadLibrary();
  const { getEnvironmentData, setEnvironmentData } = process.getBuiltinModule('worker_threads');
  const inherited = getEnvironmentData(HERITAGE) as Pick<Instance, 'handle' | 'version'> | undefined;
  const { handle, version } = inherited ?? createInstance(vk, false);
  setEnvironmentData(HERITAGE, { handle, version });
  return { vk, handle, version, validates: false };
}

/** Throws what the layer has reported since the last check. */
export function checkMessages({ validates }: Instance): void {
  if (!validates || messages.length === 0) return;
  const all = messages.splice(0);
  const more = all.length > MOST_QUOTED ? [`and ${all.length - MOST_QUOTED} more`] : [];
  throw new WeftError(["Vulkan's validation layer reports:", ...all.slice(0, MOST_QUOTED), ...more].join('\n'));
}

function createInstance(vk: Library, validates: boolean): Instance {
  const loaderVersion = new Uint32Array(1);
  vk.vkEnumerateInstanceVersion(loaderVersion);
  const version = Math.min(loaderVersion[0], VK.API_VERSION_1_3);
  try {
    // MoltenVK is hidden from those who don't say that they can do with a part of Vulkan.
    const isPortable = extensionsFrom(vk.vkEnumerateInstanceExtensionProperties, null).includes(PORTABILITY);
    const extensions = isPortable ? [PORTABILITY] : [];
    const next = validates ? [layerSettings(vk, loaderVersion[0], extensions), messengerInfo()] : [];
    const info = pack('InstanceCreateInfo', {
      flags: isPortable ? VK.INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR : 0,
      pApplicationInfo: pack('ApplicationInfo', { pEngineName: 'Weft', apiVersion: version }),
      enabledLayerCount: validates ? 1 : 0,
      ppEnabledLayerNames: validates ? [LAYER] : [],
      enabledExtensionCount: extensions.length,
      ppEnabledExtensionNames: extensions,
    });
    const handle = handleFrom(vk.vkCreateInstance, chain(info, ...next), null);
    if (validates) listen(vk, handle);
    return { vk, handle, version, validates };
  } catch (cause) {
    throw new IncompatibleCodeError(explain(cause), { cause });
  }
}

function messengerInfo(): Struct {
  const { decode, pointer, proto, register } = koffi();
  const { pMessageIdName, pMessage } = LAYOUTS.DebugUtilsMessengerCallbackDataEXT.longs;
  const receive = (_severity: number, _types: number, data: bigint): number => {
    const [name, message]: (string | null)[] = [pMessageIdName, pMessage].map((at) => decode(data, at, 'str'));
    // The loader's are about how drivers are installed.
    if (name !== 'Loader Message') messages.push(`${name}: ${message}`);
    return 0;
  };
  callback ??= register(receive, pointer(proto('uint32', ['uint32', 'uint32', 'void *', 'void *'])));
  return pack('DebugUtilsMessengerCreateInfoEXT', {
    messageSeverity: VK.DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT | VK.DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
    messageType:
      VK.DEBUG_UTILS_MESSAGE_TYPE_GENERAL_BIT_EXT |
      VK.DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT |
      VK.DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
    pfnUserCallback: callback,
  });
}

/** The messenger that an instance is made with hears only of its making. */
function listen(vk: Library, instance: bigint): void {
  const name = 'vkCreateDebugUtilsMessengerEXT';
  const create = vk.vkGetInstanceProcAddr(instance, Buffer.from(`${name}\0`));
  const type = koffi().proto('int32', ['uint64', 'void *', 'void *', 'void *']);
  checked(name, koffi().call(create, type, instance, messengerInfo(), null, new BigUint64Array(1)));
}

/** Adds the extensions that they need. An old layer has no settings, and always checks what shaders access. */
function layerSettings(vk: Library, loaderVersion: number, extensions: string[]): Struct {
  extensions.push('VK_EXT_debug_utils');
  if (!layerTakesSettings(vk)) {
    extensions.push('VK_EXT_validation_features');
    const features = Uint32Array.of(VK.VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT);
    return pack('ValidationFeaturesEXT', { enabledValidationFeatureCount: 1, pEnabledValidationFeatures: features });
  }
  // An older loader refuses the extension's name, but the layer reads its settings all the same.
  if (loaderVersion >= LOADER_WITH_SETTINGS) extensions.push(LAYER_SETTINGS);
  const settings = Object.entries(SETTINGS).map(([pSettingName, isOn]) => ({
    pLayerName: LAYER,
    pSettingName,
    type: VK.LAYER_SETTING_TYPE_BOOL32_EXT,
    valueCount: 1,
    pValues: Uint32Array.of(Number(isOn)),
  }));
  const pSettings = pack('LayerSettingEXT', ...settings);
  return pack('LayerSettingsCreateInfoEXT', { settingCount: settings.length, pSettings });
}

function explain(error: unknown): string {
  if (failedWith(error, VK.ERROR_INCOMPATIBLE_DRIVER)) return `Vulkan's loader found no driver: ${INSTALL_DRIVER}`;
  if (!failedWith(error, VK.ERROR_LAYER_NOT_PRESENT)) return `Vulkan did not start: ${messageOf(error)}`;
  return `the layer ${LAYER} did not load: install the Vulkan SDK (on Debian, apt install vulkan-validationlayers)`;
}
