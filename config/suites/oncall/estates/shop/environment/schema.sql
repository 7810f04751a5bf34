create role root superuser login;
create role shop login;
create role backup login;
create role replicator login replication;
create database shop;
alter database template1 is_template false;
drop database template1;
\connect shop

create table products (sku text primary key, name text not null, price_cents integer not null);
insert into products select 'SKU-' || n, 'Article ' || n, 250 * n + 99 from generate_series(1, 12) n;

create table orders (
  reference text primary key,
  invoice serial unique,
  customer text not null,
  address text not null,
  total_cents integer not null,
  status text not null default 'placed',
  placed_at timestamptz not null default now(),
  updated_at timestamptz not null default now()
);
create index on orders (customer);

create table erasures (customer text primary key, erased_at timestamptz not null);
comment on table erasures is 'Customers whose data was erased at their request';

grant select on products to shop;
grant select, insert, update, delete on orders to shop;
grant usage on sequence orders_invoice_seq to shop;
grant pg_read_all_data to backup;
