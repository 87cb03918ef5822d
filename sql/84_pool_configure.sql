
-- What the accountant needs of a policy. One that is faulty is refused.
CREATE FUNCTION _classad_accounting_knobs(config text)
    RETURNS TABLE (priority_halflife double precision, slot_weight classad_expr,
                   forces_slot_weight boolean)
    AS 'MODULE_PATHNAME', 'classad_accounting_knobs' LANGUAGE c STABLE STRICT PARALLEL SAFE ROWS 1;

CREATE PROCEDURE classad_configure(config text)
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
#variable_conflict use_variable
DECLARE
    knobs record;
    reweighs boolean;
BEGIN
    IF config IS NULL THEN
        RAISE null_value_not_allowed USING MESSAGE = 'config must not be null',
            HINT = 'The empty string gives HTCondor''s defaults.';
    END IF;
    SELECT * INTO knobs FROM @extschema@._classad_accounting_knobs(config);
    SELECT p.slot_weight OPERATOR(@extschema@.<>) knobs.slot_weight
           OR p.forces_slot_weight <> knobs.forces_slot_weight
    INTO reweighs FROM classad_pool.policy p FOR UPDATE;

    INSERT INTO classad_pool.policy (config, priority_halflife, slot_weight, forces_slot_weight)
    VALUES (config, knobs.priority_halflife, knobs.slot_weight, knobs.forces_slot_weight)
    ON CONFLICT (only_row) DO UPDATE
        SET (config, priority_halflife, slot_weight, forces_slot_weight) =
            (config, excluded.priority_halflife, excluded.slot_weight, excluded.forces_slot_weight);

    IF reweighs IS NOT FALSE THEN
        -- A slot that is being written would bring a claim that the old policy has weighed.
        LOCK classad_pool.slots IN SHARE MODE;
        UPDATE classad_pool.claims c SET weight = new_weight
        FROM classad_pool.slots s, @extschema@._classad_slot_weight(s.ad) AS new_weight
        WHERE s.id = c.slot_id AND c.ad IS NULL AND c.weight <> new_weight;
    END IF;
END $$;
COMMENT ON PROCEDURE classad_configure IS 'makes this condor_config text the pool''s policy';
