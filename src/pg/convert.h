/* From the language's values to SQL's. Each conversion gives false for NULL. */
#ifndef CLASSAD_CONVERT_H
#define CLASSAD_CONVERT_H

#include "pg/datum.h"

typedef bool (*Conversion)(Value value, Datum *result);

extern bool value_to_expr(Value value, Datum *result);
extern bool value_to_bool(Value value, Datum *result);
extern bool value_to_int(Value value, Datum *result);
extern bool value_to_real(Value value, Datum *result);
extern bool value_to_text(Value value, Datum *result);
extern bool value_to_timestamp(Value value, Datum *result);

#endif
