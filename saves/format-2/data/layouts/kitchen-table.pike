board 60x40
piece roof 10,5 15x10
piece ramp 25,5
piece gangway 25,10 10x5
piece roof 35,5 10x10
piece wall 5,25 10x5
piece rubble 45,20
piece start 0,35 25x5 side=A
piece start 35,35 25x5 side=B
piece station 0,0
piece station 55,0
