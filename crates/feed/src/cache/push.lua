-- Appends entries to the lists that exist. list.rs describes their layout.
-- ARGV: how many entries a list keeps, then for each of KEYS its new entries (none: drop the list).
-- Returns a 'y' or an 'n' for each key, by whether it existed. It is empty if none did.
local ENTRY, FLOOR, HEADER = 12, 18, 30
local call, keep = redis.call, tonumber(ARGV[1]) * ENTRY
-- The slack spreads the cost of a trim over many pushes.
local trim_above = HEADER + keep * 1.5

-- Cuts the entries that came first. They need not be the oldest, so the floor rises to the newest of them.
local function trim(key)
  local list = call('GET', key)
  local first, first_kept = HEADER + list:byte(HEADER) * 8 + 1, #list - keep + 1
  if first >= first_kept then return end
  local floor_at, floor_high, floor_low = FLOOR, struct.unpack('>I6I6', list, FLOOR)
  for at = first, first_kept - 1, ENTRY do
    local high, low = struct.unpack('>I6I6', list, at)
    if high > floor_high or (high == floor_high and low > floor_low) then
      floor_at, floor_high, floor_low = at, high, low
    end
  end
  local header = list:sub(1, FLOOR - 1) .. list:sub(floor_at, floor_at + ENTRY - 1) .. list:sub(HEADER, first - 1)
  call('SET', key, header .. list:sub(first_kept), 'KEEPTTL')
end

local existing = call('EXISTS', unpack(KEYS))
if existing == 0 then return '' end
local found, all_exist = {}, existing == #KEYS
for index, key in ipairs(KEYS) do
  local entries = ARGV[index + 1]
  -- APPEND would create a missing key.
  local exists = all_exist or call('EXISTS', key) == 1
  if exists and entries == '' then
    call('DEL', key)
  elseif exists and call('APPEND', key, entries) > trim_above then
    trim(key)
  end
  found[index] = exists and 'y' or 'n'
end
return table.concat(found)
