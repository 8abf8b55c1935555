"""Data cards of our own invention, in the words and shapes of Baltic Approaches' printed ones."""

SHIPS = """Class,Nation,Dmg,Size,Tgt,EW,EWR,SAM,Shots,LOAL,Acq,Atk,Min,Long,D,L,M,H,V,AAA1,AAA2,SSM,Ammo,Helo,Notes
Tundra (CG),USSR,19,L,A,B,Big Ear 2 [21/11/7],SA-X-9c,5,L,11,9,2,8-9,NA,+2,0,-2,NA,Radar AAA (M),Close Defense {5},P-120,3,Helo,"B, E"
Taiga (DDG),POL,11,M,B,C,Tall Hat [13/7/7],SA-X-2 (7),,-,5,4,0,4,+1,0,NA,NA,NA,Med AAA,Light AAA,,,,
Steppe (ML),"USSR, GDR",8,S,B,,,,,,,,,,,,,,,Heavy AAA,,Minelaying,,,
Heath (FF),UK,9,M,B,A,,,,,,,,,,,,,,Radar AAA (H),Close Defense (3),Exocet,2,,
"""  # noqa: E501
SSMS = """Type,Rng,Min,Spd,Alt,Dmg Mod,EW,Sight,Size,Attack Profile
P-120 (Siren),17,3,7,Med,+3,A,+1,L,Dive at Low
Exocet,9,1,9,Deck,+1,C,+3,S,Level at Deck
"""
RADARS = """Aircraft,Radar,Col,Detect,Arcs
X-1A/C,Keen Eye,B,"LD [25], 13+: -3",F/FB
X-1A,Dim Eye,C,LD [9],F
Yak-9/Yak-9M,Owl,D,"LD [31], 11-19: -1, 20+: -4",All
Be-7K Gull,Fish Bowl,C,"[14], 7+: +1",All
"""
EW = """Missile EW / Ship EW,None,A,B,C
A,+1,0,-2,-5
B,+2,+1,0,-2
C,+4,+3,+2,0
"""
