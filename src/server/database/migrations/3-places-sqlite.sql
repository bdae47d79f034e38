-- These are the triggers of `3-places.sql` for SQLite.

CREATE TRIGGER list_new_player AFTER INSERT ON players BEGIN
    INSERT INTO listed_ratings SELECT * FROM ratings_to_list WHERE player = NEW.id;
END;
CREATE TRIGGER list_new_rating AFTER UPDATE OF rating, deviation, volatility, rated_at ON players BEGIN
    DELETE FROM listed_ratings WHERE player = NEW.id;
    INSERT INTO listed_ratings SELECT * FROM ratings_to_list WHERE player = NEW.id;
END;

CREATE TRIGGER count_new_rating AFTER INSERT ON listed_ratings BEGIN
    INSERT INTO bands VALUES ('rating', NEW.band, 1) ON CONFLICT (leaderboard, band) DO UPDATE SET size = size + 1;
END;
CREATE TRIGGER count_deleted_rating AFTER DELETE ON listed_ratings BEGIN
    UPDATE bands SET size = size - 1 WHERE leaderboard = 'rating' AND band = OLD.band;
END;

CREATE TRIGGER count_new_entry AFTER INSERT ON entries BEGIN
    INSERT INTO bands VALUES (NEW.leaderboard, NEW.merit >> 8, 1) ON CONFLICT (leaderboard, band) DO UPDATE SET size = size + 1;
END;
CREATE TRIGGER count_deleted_entry AFTER DELETE ON entries BEGIN
    UPDATE bands SET size = size - 1 WHERE leaderboard = OLD.leaderboard AND band = OLD.merit >> 8;
END;
