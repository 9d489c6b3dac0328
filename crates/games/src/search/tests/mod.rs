mod against_brute_force;
mod evidence;
mod limits;
mod random_game;
