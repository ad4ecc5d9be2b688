# A sample script: turn 2 of King of the Castle, with three Iron Wolves yet to shoot.
# The teams, the pilots and the dice are made up.
ruleset pike
scenario king-of-the-castle
side A "Iron Wolves" chan woo woo sigourney arnie
side B "Neon Saints" arnie arnie woo chan sigourney
set A1 name="Fang"
set A2 name="Ricochet" roof=yes
set A3 name="Deuce"
set A4 name="Mirage"
set A5 name="Anvil" roof=yes
set B1 name="Brick" roof=yes
set B2 name="Deacon"
set B3 name="Halo" roof=yes
set B4 name="Flicker"
set B5 name="Vesper"

turn : 7 3
option A5 hold
option B4 sprint
climb A1
fire A5 B1 chaingun long : 9  4 5 3
fire A5 B1 rocket-pod long : 3
fire A2 B3 autopistol short : 8  9 8  4  5          # a critical: Sensors
fire A3 B4 autopistol long : 4
fire B1 A2 chaingun short : 10  5 4 4
fire B2 A3 rocket-pod long wall : 11  8 6
fire B5 A4 pulse-rifle long : 9  7 4
end

turn : 2 9
hologram B5 viewers=A3,A4 : 4  11 2  5              # Scary: Deuce is shaken
climb B4
station B2 reload
engage A1 B3 : 3
fire B1 A2 rocket-pod short : 9  9 8  3  4          # a critical: Leg
fire B4 A2 smg short : 8  5 4                       # Ricochet is knocked out
fire B5 A5 pulse-rifle long : 5
melee A1 B3 : 8 7  5 4 3  4 3
