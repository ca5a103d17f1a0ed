// The time of a call on quantised models, beside onnxruntime's.
import type { Host } from '../hosts/host.ts';
import { median } from '../median.ts';
import { race, ratioOf } from '../race.ts';
import { formatRatio, NATIVE_PEER, PEER, printHeading, printRow } from '../tables.ts';
import type { Encoder } from './catalogue.ts';
import { atLeast, type Part, type Setting, type Verdict } from './part.ts';

async function raceAll(setting: Setting, models: readonly Encoder[], hosts: readonly Host[], isNative: boolean) {
  const { library, schedule } = setting;
  printHeading('Model', 'Host', 'Threads', 'Weft (ms)', `${isNative ? NATIVE_PEER : PEER} (ms)`, 'Speed-up');
  const verdicts: Verdict[] = [];
  for (const model of models) {
    for (const host of hosts) {
      const speedUps: number[] = [];
      for (const threads of setting.threads) {
        const rivals = await library[isNative ? 'nativeRivals' : 'rivals'](model, threads, model.dims(1));
        const [weft, peer] = await race(host, rivals, model.inputs(1), model.judge, schedule);
        const times = [weft, peer].map((each) => median(each).toFixed(1));
        printRow(model.title, host.name, threads, ...times, formatRatio(ratioOf(peer, weft)));
        speedUps.push(ratioOf(peer, weft));
      }
      const place = isNative ? 'native' : host.name;
      verdicts.push(atLeast(`${model.title}, at worst: ${place}`, Math.min(...speedUps), 1, 1.5));
    }
  }
  return verdicts;
}

export const quantised: Part<Encoder> = {
  name: 'quantised',
  title: 'Quantised models',
  models: ({ quantisedModels }) => quantisedModels,
  run: (setting, models) => raceAll(setting, models, setting.hosts, false),
};

export const nativeQuantised: Part<Encoder> = {
  ...quantised,
  name: 'native-quantised',
  title: 'Native: quantised models',
  run: (setting, models) => raceAll(setting, models, [setting.node], true),
};
