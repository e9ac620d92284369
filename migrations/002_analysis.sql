-- USD per million tokens, for attempts that report tokens and no cost.
create table prices (
  model text primary key,
  input numeric not null check (input >= 0),
  cached numeric not null check (cached >= 0),
  output numeric not null check (output >= 0)
);

-- Results graded elsewhere. They have tables of their own, so no query can rank them with grades.
create table result_suites (
  id uuid primary key default gen_random_uuid(),
  team text not null,
  name text not null,
  metric text not null check (metric in ('score', 'f2pf', 'resolved')),
  unique (team, name)
);

create table result_tasks (
  suite_id uuid not null references result_suites on delete cascade,
  task text not null,
  cluster text,
  primary key (suite_id, task)
);

create table result_solvers (
  id uuid primary key default gen_random_uuid(),
  suite_id uuid not null references result_suites on delete cascade,
  -- A digest of the next four columns.
  identity text not null,
  harness text,
  harness_version text,
  model text,
  config jsonb not null,
  -- For the treatment arm of a paired file: the identity of its control arm.
  paired_with text,
  unique (suite_id, identity)
);

create table results (
  solver_id uuid not null references result_solvers on delete cascade,
  task text not null,
  attempt text not null,
  outcome jsonb not null,
  primary key (solver_id, task, attempt)
);

-- Each solver's leaderboard figures, for solvers of both kinds. It is a cache: see src/store/standings.ts.
create table standings (
  solver_id uuid not null,
  suite text not null,
  standing json not null,
  primary key (solver_id, suite)
);

-- What changed since the standings were calculated: a solver, or all solvers of a task or of a model.
-- Writers only append, and there is no key, so they never wait for each other or for a reader.
create table standing_changes (
  solver_id uuid,
  task text,
  model text
);
insert into standing_changes (solver_id) select id from solvers;

create function note_changed_solvers() returns trigger language plpgsql as $$
begin
  insert into standing_changes (solver_id) select distinct solver_id from changed;
  return null;
end $$;
create trigger added after insert on submissions referencing new table as changed
  for each statement execute function note_changed_solvers();
create trigger updated after update on submissions referencing new table as changed
  for each statement execute function note_changed_solvers();
create trigger removed after delete on submissions referencing old table as changed
  for each statement execute function note_changed_solvers();
create trigger added after insert on results referencing new table as changed
  for each statement execute function note_changed_solvers();
create trigger updated after update on results referencing new table as changed
  for each statement execute function note_changed_solvers();
create trigger removed after delete on results referencing old table as changed
  for each statement execute function note_changed_solvers();

-- A task or model is noted by name: its solvers, listed here, would miss one whose first submission commits later.
create function note_changed_task() returns trigger language plpgsql as $$
begin
  insert into standing_changes (task) values (new.name);
  return null;
end $$;
create trigger moved after update on tasks for each row
  when ((old.suite, old.version, old.rubric_version) is distinct from (new.suite, new.version, new.rubric_version))
  execute function note_changed_task();

create function note_changed_price() returns trigger language plpgsql as $$
begin
  insert into standing_changes (model) values (coalesce(new.model, old.model));
  return null;
end $$;
create trigger repriced after insert or update or delete on prices for each row
  execute function note_changed_price();
