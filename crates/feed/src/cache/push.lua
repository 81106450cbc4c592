-- Appends entries to the lists that exist. list.rs describes their layout.
-- ARGV: the entries that a list keeps, then for each run of KEYS its length and its entries (none: drop the lists).
-- Returns, for each run, how many of its lists existed.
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

local found, last = {}, 0
for run = 2, #ARGV, 2 do
  local first, entries, count = last + 1, ARGV[run + 1], 0
  local size = #entries
  last = last + tonumber(ARGV[run])
  if size == 0 then
    count = call('DEL', unpack(KEYS, first, last))
  elseif call('EXISTS', unpack(KEYS, first, last)) > 0 then
    for index = first, last do
      local key = KEYS[index]
      local length = call('APPEND', key, entries)
      if length == size then
        call('DEL', key)
      else
        count = count + 1
        if length > trim_above then trim(key) end
      end
    end
  end
  found[#found + 1] = count
end
return found
