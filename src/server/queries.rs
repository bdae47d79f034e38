//! Answers the requests that need the database, one at a time for each client.

use std::{net::IpAddr, sync::Arc, time::Duration};

use tokio::{
    sync::mpsc,
    time::{MissedTickBehavior, interval},
};

use super::{
    MemberMessage, Removal, ServerNode, connection::RoomLink, names::validate_name,
    room_task::RoomCommand, uploads::PartialUpload,
};
use crate::protocol::{
    AccountReply, AccountRequest, MatchmakingReply, MatchmakingRequest, OnlinePlayer, RecordsReply,
    RecordsRequest, Refusal, Reply, RunRequest,
};

/// A request that needs the database.
pub(super) enum Query {
    Account(AccountRequest),
    Records(RecordsRequest),
    Matchmaking(MatchmakingRequest),
}

/// Answers one client's queries.
pub(super) struct QueryHandler {
    node: Arc<ServerNode>,
    address: IpAddr,
    player: OnlinePlayer,
    room_link: RoomLink,
    /// Whether the player is in the queue for a quick match.
    is_seeking: bool,
    upload: PartialUpload,
}

impl QueryHandler {
    pub fn new(
        node: Arc<ServerNode>,
        address: IpAddr,
        player: OnlinePlayer,
        room_link: RoomLink,
    ) -> Self {
        Self {
            node,
            address,
            player,
            room_link,
            is_seeking: false,
            upload: PartialUpload::default(),
        }
    }

    /// Answers queries until the connection ends. While the player is waiting for a quick match, it also looks for an
    /// opponent once a second.
    pub async fn answer_all(
        mut self,
        mut queries: mpsc::Receiver<Query>,
        answers: mpsc::Sender<Reply>,
    ) {
        let mut search_timer = interval(Duration::from_secs(1));
        search_timer.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            let answer = tokio::select! {
                Some(query) = queries.recv() => self.answer(query).await,
                _ = search_timer.tick(), if self.is_seeking => self.look_for_opponent().await,
                else => return,
            };
            let reply = answer.unwrap_or_else(|reason| Some(Reply::refused(reason)));
            if let Some(reply) = reply
                && answers.send(reply).await.is_err()
            {
                return;
            }
        }
    }

    /// Carries out one query, and returns the reply if there is one to send now.
    async fn answer(&mut self, query: Query) -> Result<Option<Reply>, Refusal> {
        match query {
            Query::Account(request) => self.answer_account(request).await.map(Some),
            Query::Records(request) => self.answer_records(request).await,
            Query::Matchmaking(request) => self.answer_matchmaking(request).await,
        }
    }

    async fn answer_account(&mut self, request: AccountRequest) -> Result<Reply, Refusal> {
        let database = &self.node.database;
        let now = self.node.now();
        let player_id = &self.player.id;
        match request {
            AccountRequest::Rename(typed) => self.rename(&typed).await,
            AccountRequest::MakeCode => {
                let code = database
                    .run("make a code", |db| db.make_code(player_id, now))
                    .await?;
                Ok(AccountReply::Code(code).into())
            }
            AccountRequest::Redeem(code) => {
                self.node.limits.code_attempts.check(self.address)?;
                let token = database
                    .run("redeem a code", |db| db.redeem(&code, now))
                    .await?;
                Ok(AccountReply::Token(token.ok_or(Refusal::BadCode)?).into())
            }
            AccountRequest::DeleteAccount => {
                let removal = Removal::Player(player_id.clone());
                database
                    .run("delete a player", |db| db.remove(removal, now))
                    .await?;
                self.room_link
                    .send_command(|id, _| RoomCommand::RemovePlayer(id))
                    .await?;
                Ok(Reply::closed(Refusal::Deleted))
            }
        }
    }

    async fn answer_records(&mut self, request: RecordsRequest) -> Result<Option<Reply>, Refusal> {
        let node = &self.node;
        let database = &node.database;
        let now = node.now();
        let player_id = &self.player.id;
        let reply = match request {
            RecordsRequest::Profile(id) => {
                let profile = database
                    .run("read a profile", |db| db.profile(&id, now))
                    .await?;
                RecordsReply::Profile(profile.ok_or(Refusal::NotFound)?)
            }
            RecordsRequest::Standings(leaderboard) => {
                let reading = database.run("read a leaderboard", |db| {
                    db.standings(leaderboard, player_id, now)
                });
                RecordsReply::Standings(reading.await?)
            }
            RecordsRequest::Match(id) => {
                let view = database
                    .run("read a match", |db| db.find_match(&id))
                    .await?;
                RecordsReply::Match(id, view)
            }
            RecordsRequest::RunEnd(start_time) => {
                let end = database
                    .run("find a run", |db| db.run_end(player_id, start_time))
                    .await?;
                RecordsReply::RunEnd(start_time, end)
            }
            RecordsRequest::Replay(id) => RecordsReply::Replay(node.replay(&id, player_id).await?),
            RecordsRequest::Upload { text, is_last } => {
                return self
                    .upload
                    .add(&text, is_last, node, player_id, self.address)
                    .await;
            }
        };
        Ok(Some(reply.into()))
    }

    async fn answer_matchmaking(
        &mut self,
        request: MatchmakingRequest,
    ) -> Result<Option<Reply>, Refusal> {
        match request {
            MatchmakingRequest::Seek(is_seeking) => {
                let player_id = &self.player.id;
                self.node
                    .database
                    .run("leave the queue", |db| {
                        db.leave_queue(player_id, is_seeking)
                    })
                    .await?;
                self.is_seeking = is_seeking && self.player.bot_level.is_none();
                self.look_for_opponent().await
            }
            MatchmakingRequest::Run(request) => {
                self.start_run(request).await?;
                Ok(None)
            }
        }
    }

    async fn rename(&mut self, typed: &str) -> Result<Reply, Refusal> {
        let name = validate_name(typed)?;
        let id = &self.player.id;
        self.node
            .database
            .run("rename a player", |db| db.rename(id, &name))
            .await?;
        self.room_link
            .send_message(MemberMessage::Renamed(name.clone()))
            .await?;
        self.player.name = name;
        Ok(AccountReply::Renamed(self.player.clone()).into())
    }

    /// Starts a leaderboard run in the client's room.
    async fn start_run(&self, request: RunRequest) -> Result<(), Refusal> {
        let node = &self.node;
        if *node.is_stopping.borrow() {
            return Err(Refusal::Stopping);
        }
        if !self.room_link.has_room() || self.player.bot_level.is_some() {
            return Err(Refusal::BadMessage);
        }
        let seed = (node.services.seeds)();
        let beginning = node.database.run("begin a run", |db| {
            db.begin_run(request, self.player.id.clone(), seed, node.now())
        });
        match beginning.await? {
            Some(run) => {
                self.room_link
                    .send_command(|_, _| RoomCommand::StartRun(run))
                    .await
            }
            None if request.is_practice => Err(Refusal::DailyNotTried),
            None => Err(Refusal::NotFound),
        }
    }

    /// Tries to pair the player for a quick match, if they are in the queue. Returns the reply that names their room
    /// once they have an opponent.
    async fn look_for_opponent(&mut self) -> Result<Option<Reply>, Refusal> {
        if !self.is_seeking {
            return Ok(None);
        }
        let now = self.node.now();
        let id = &self.player.id;
        let room = self
            .node
            .database
            .run("look for an opponent", |db| db.seek(id, now))
            .await?;
        self.is_seeking = room.is_none();
        Ok(room.map(|room| MatchmakingReply::Paired(room).into()))
    }
}
