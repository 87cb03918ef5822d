-- The answer to a case {"my": ..., "target": ..., "expr": ...}, in the words of bench/peer_eval.cpp.
CREATE FUNCTION pg_temp.answer(test json, OUT type text, OUT value text) LANGUAGE plpgsql AS $$
DECLARE
    my classad;
    target classad;
    expr classad_expr;
    result classad_expr;
BEGIN
    BEGIN
        type := 'bad_case';
        my := test ->> 'my';
        target := test ->> 'target';
        type := 'syntax';
        expr := test ->> 'expr';
    EXCEPTION WHEN data_exception OR syntax_error THEN
        RETURN;
    END;
    result := CASE WHEN target IS NULL THEN classad_eval(my, expr) ELSE classad_eval(my, expr, target) END;
    type := classad_typeof(result);
    IF type = 'real' THEN
        value := classad_real('[]', result);
    ELSIF type = 'string' THEN
        value := classad_text('[]', result);
    ELSIF type NOT IN ('undefined', 'error') THEN
        value := classad_text('[]', format('substr(string({%s}), 2, -2)', result)::classad_expr);
    END IF;
END $$;
