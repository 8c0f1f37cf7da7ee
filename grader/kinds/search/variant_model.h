/* A search that runs by a wrong rule. variant_fit.c holds a trace to it. */
#pragma once

#include "kinds/search/variant.h"
#include "model/problem.h"

typedef struct {
    Range g;
    Range key; /* without the estimate, if its factor is unknown */
    double h;
    int source; /* the visit that made the latest accepted offer, from 1; 0 if there was none */
    int entries;
    bool waiting;
    bool visited;
    bool may_repeat;
    bool was_lowered;
} ModelNode;

typedef struct {
    Variant mistake;
    const Rule *right;
    Rule keyed; /* the rule whose key the mistake follows */
    const Problem *problem;
    ModelNode *nodes;
    int time;
    GArray *pushes;
    Unknowns *unknowns;
    bool is_lost; /* From here on, the mistake could lead to anything. */
} VariantModel;

static inline bool slips(const VariantModel *model, unsigned any) {
    return (model->mistake.slips & any) != 0;
}

VariantModel model_begin(Variant mistake, const Exercise *search, const Problem *problem);
void model_clear(VariantModel *model);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(VariantModel, model_clear)

void model_visit(VariantModel *model, int node);
