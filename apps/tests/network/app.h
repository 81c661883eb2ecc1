#pragma once

#include <kernel.h>

void start_period(VP_INT unused);
void punctual(VP_INT unused);
void background(VP_INT unused);
void shell(VP_INT unused);
void echo(VP_INT unused);
void sink(VP_INT unused);
void source(VP_INT unused);
