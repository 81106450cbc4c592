-- Replaces the claim ARGV[1] by the list ARGV[2], keeping what was pushed since the claim.
local claimed = redis.call('GET', KEYS[1])
if claimed and claimed:sub(1, #ARGV[1]) == ARGV[1] then
  redis.call('SET', KEYS[1], ARGV[2] .. claimed:sub(#ARGV[1] + 1), 'KEEPTTL')
end
