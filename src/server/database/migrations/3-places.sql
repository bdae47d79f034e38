-- This migration keeps three queries fast however large the tables grow: a player's place on a leaderboard, the rating
-- list, and a player's latest matches. Its triggers are in a separate file for each kind of database.

-- Each row is a player whose rating is certain enough to be listed, which means a deviation of at most 75. The deviation
-- grows while the player does not play, so `listed_until` solves `Strength::after_idling` for the time when it reaches 75.
CREATE VIEW ratings_to_list AS
SELECT
    id AS player,
    rating,
    -CAST(ROUND(rating) AS BIGINT) AS band,
    rated_at + CAST(
        (75 * 75 - deviation * deviation) / (volatility * volatility * 173.7178 * 173.7178 * 0.21436) * 86400000 AS BIGINT
    ) AS listed_until
FROM players
WHERE deviation <= 75;

-- Triggers keep this table equal to the view above, except that the server deletes the rows that have expired.
CREATE TABLE listed_ratings (
    player TEXT PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    rating DOUBLE PRECISION NOT NULL,
    band BIGINT NOT NULL,
    listed_until BIGINT NOT NULL
);
INSERT INTO listed_ratings SELECT * FROM ratings_to_list;
CREATE INDEX listed_ratings_by_place ON listed_ratings (band, rating DESC, player);
CREATE INDEX listed_ratings_by_expiry ON listed_ratings (listed_until);
DROP INDEX players_by_deviation;
DROP INDEX players_by_rating;

-- A band is a narrow range of results: 256 units of `merit`, or one point of rating. A lower band is better. A player's
-- place is the total size of the better bands plus their place in their own band, so no query counts a whole leaderboard.
-- Triggers keep the sizes up to date.
CREATE TABLE bands (
    leaderboard TEXT NOT NULL,
    band BIGINT NOT NULL,
    size BIGINT NOT NULL,
    PRIMARY KEY (leaderboard, band)
);
INSERT INTO bands SELECT leaderboard, merit >> 8, COUNT(*) FROM entries GROUP BY leaderboard, merit >> 8;
INSERT INTO bands SELECT 'rating', band, COUNT(*) FROM listed_ratings GROUP BY band;

-- A copy of the match's start time lets one index list a player's matches in order.
ALTER TABLE seats ADD COLUMN started_at BIGINT NOT NULL DEFAULT 0;
UPDATE seats SET started_at = (SELECT matches.started_at FROM matches WHERE matches.id = seats.match_id);
DROP INDEX seats_by_player;
CREATE INDEX seats_by_player ON seats (player, started_at);

-- Without these indexes, deleting a player reads both tables whole.
CREATE INDEX entries_by_player ON entries (player);
CREATE INDEX daily_tries_by_player ON daily_tries (player);
