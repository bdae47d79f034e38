// Makes the compressed copies of the site's files, which a server sends in place of the originals.

import { promisify } from "node:util";
import { brotliCompress, constants, gzip } from "node:zlib";

export type Contents = string | Buffer;

function toBrotli(contents: Contents): Promise<Buffer> {
  const params = { [constants.BROTLI_PARAM_LGWIN]: constants.BROTLI_MAX_WINDOW_BITS };
  return promisify(brotliCompress)(contents, { params });
}

function toGzip(contents: Contents): Promise<Buffer> {
  return promisify(gzip)(contents, { level: constants.Z_BEST_COMPRESSION });
}

/**
 * Returns a Brotli and a gzip copy of each file, by name. Brotli is smaller, but browsers accept it
 * only over HTTPS and on localhost, so a home network needs gzip.
 */
export async function compressedCopies(
  files: Record<string, Contents>,
): Promise<Record<string, Contents>> {
  const copies: Record<string, Contents> = {};
  for (const [name, contents] of Object.entries(files)) {
    // Pictures are compressed already.
    if (name.endsWith(".png")) continue;
    copies[`${name}.br`] = await toBrotli(contents);
    copies[`${name}.gz`] = await toGzip(contents);
  }
  return copies;
}
