-- These are the triggers of `3-places.sql` for PostgreSQL.

CREATE FUNCTION list_rating() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    DELETE FROM listed_ratings WHERE player = NEW.id;
    INSERT INTO listed_ratings SELECT * FROM ratings_to_list WHERE player = NEW.id;
    RETURN NULL;
END $$;
CREATE TRIGGER list_rating AFTER INSERT OR UPDATE OF rating, deviation, volatility, rated_at ON players
    FOR EACH ROW EXECUTE FUNCTION list_rating();

CREATE FUNCTION resize_band(TEXT, BIGINT, BIGINT) RETURNS void LANGUAGE sql AS $$
    INSERT INTO bands VALUES ($1, $2, $3) ON CONFLICT (leaderboard, band) DO UPDATE SET size = bands.size + $3
$$;

CREATE FUNCTION count_rating() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    IF TG_OP = 'INSERT' THEN
        PERFORM resize_band('rating', NEW.band, 1);
    ELSE
        PERFORM resize_band('rating', OLD.band, -1);
    END IF;
    RETURN NULL;
END $$;
CREATE TRIGGER count_rating AFTER INSERT OR DELETE ON listed_ratings FOR EACH ROW EXECUTE FUNCTION count_rating();

CREATE FUNCTION count_entry() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    IF TG_OP = 'INSERT' THEN
        PERFORM resize_band(NEW.leaderboard, NEW.merit >> 8, 1);
    ELSE
        PERFORM resize_band(OLD.leaderboard, OLD.merit >> 8, -1);
    END IF;
    RETURN NULL;
END $$;
CREATE TRIGGER count_entry AFTER INSERT OR DELETE ON entries FOR EACH ROW EXECUTE FUNCTION count_entry();
