create role root superuser login;
create role loader login;
create role reader login;
create role nightly login;
create role analytics login;
create database warehouse;
alter database warehouse set pipeline.keep_readings = '400 days';
alter database warehouse set pipeline.keep_ids = '2 days';
\connect warehouse

create table accounts (customer text primary key, cents_per_kwh integer not null, credit_cents bigint not null);
create table manual_credits (customer text not null references accounts, cents integer not null, note text not null, made_at timestamptz not null);
create table meters (meter text primary key, customer text not null references accounts, source text not null);
create table formats (
  meter text references meters, since timestamp, wh_per_unit integer not null, hours_ahead integer not null, primary key (meter, since));
comment on column formats.since is 'By the clock of the meter.';
create table readings (
  meter text references meters, at timestamptz, wh integer not null, revision integer not null, job text not null,
  loaded_at timestamptz not null default now(), primary key (meter, at));
create table loaded_ids (id text primary key, loaded_at timestamptz not null default now());
create table daily (meter text, day date, wh bigint not null, sent_wh bigint, primary key (meter, day));
create table rollup_state (through timestamptz not null);
create table invoices (customer text primary key, wh bigint not null, cents bigint not null, made_at timestamptz not null);

create function load_reading(which text, stamp timestamp, amount numeric, version integer, origin text) returns void language plpgsql as $$
declare
  layout formats;
  energy integer;
begin
  lock table readings in row exclusive mode;
  select * into strict layout from formats where meter = which and since <= stamp order by since desc limit 1;
  energy := amount * layout.wh_per_unit;
  insert into readings (meter, at, wh, revision, job)
    values (which, (stamp - layout.hours_ahead * interval '1 hour') at time zone 'UTC', energy, version, origin)
    on conflict (meter, at) do update set wh = excluded.wh, revision = excluded.revision, job = excluded.job, loaded_at = now()
    where excluded.revision > readings.revision;
end $$;

create schema analytics;
create view analytics.load_curve as select source, at, wh from readings join meters using (meter);

grant select on meters, formats, accounts to loader;
grant select, insert, update on readings, loaded_ids to loader;
grant update (credit_cents) on accounts to loader;
grant select on readings, accounts, meters, invoices to reader;
grant pg_read_all_data to nightly;
grant insert, update, delete on daily, rollup_state, invoices to nightly;
grant delete on readings, loaded_ids to nightly;
grant usage on schema analytics to analytics;
grant select on analytics.load_curve to analytics;
