/* Tells the user what is wrong with condor_config text. */
#ifndef CLASSAD_PG_CONFIG_H
#define CLASSAD_PG_CONFIG_H

#include "config/config.h"

/* Raises the Config's error, if it has one. */
extern void check_config(const Config *config);

#endif
