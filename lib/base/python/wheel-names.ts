import { packageKey } from "./packages";

/** A package at an exact version. */
export interface Pin {
  name: string;
  version: string;
}

/** Wheels are named name-version[-build]-python-abi-platform.whl. */
export function wheelFits(file: string, { name, version }: Pin): boolean {
  const [wheelName = "", wheelVersion = ""] = file.split("-");
  // 1.2 and 1.2.0 are the same version.
  const plain = (text: string): string => text.toLowerCase().replace(/(\.0)+$/, "");
  return file.endsWith(".whl") && packageKey(wheelName) === name && plain(wheelVersion) === plain(version);
}

export function isPureWheel(file: string): boolean {
  return /-(py2\.)?py3\d*(\.py\d+)*-none-any\.whl$/.test(file);
}
