#include "base/asset.h"

typedef struct {
    const char *name;
    const char *bytes;
    size_t size;
} Asset;

extern const Asset embedded_assets[]; /* Written by embed.sh. A NULL name ends it. */

GBytes *asset_get(const char *name) {
    for (const Asset *asset = embedded_assets; asset->name != NULL; asset++) {
        if (g_str_equal(asset->name, name)) {
            return g_bytes_new_static(asset->bytes, asset->size);
        }
    }
    return NULL;
}
