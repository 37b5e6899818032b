#include "netcode/peer/section.h"

#include <stdlib.h>

bool section_open(Section *section, const SectionType *type) {
    void *data = type != NULL ? calloc(1, type->size) : NULL;
    *section = (Section){data != NULL ? type : NULL, data};
    return section->type == type;
}

void section_close(Section *section) {
    free(section->data);
    *section = (Section){0};
}

void section_clear(Section *section) {
    if (section->type != NULL) {
        section->type->clear(section->data);
    }
}

bool section_is_empty(const Section *section) {
    return section->type == NULL || section->type->is_empty(section->data);
}

void section_code(Codec codec, Section *section) {
    const bool is_present = codec.writer != NULL
                                ? !section_is_empty(section)
                                : bits_ok(codec.reader) && !bits_finished(codec.reader);
    if (is_present && section->type != NULL) {
        section->type->code(codec, section->data);
    } else {
        section_clear(section);
    }
}

bool section_copy(Section *to, const Section *from) {
    if (section_is_empty(from)) {
        section_clear(to);
        return true;
    }
    return from->type->copy(to->data, from->data);
}

void section_code_reserved(Codec codec, size_t size) {
    for (size_t i = 0; i < size; i++) {
        codec_count(codec, 0, 8, 0);
    }
}
