:- module(pitch,
          [ above/3,            % +Root, +Semitones, -Higher
            interval/3,         % +Lower, +Higher, -Semitones
            pitch_class/2,      % +Point, -Root
            in_block/2,         % ?Root, ?Point
            nearest/2           % ?Semitones, ?Move
          ]).

/** <module> Pitch classes and the tonal space

A root is a pitch class from 0 to 11, with C = 0. A point of the tonal space
is (X, Y), where X counts fifths and Y major thirds.
*/

%!  above(+Root, +Semitones, -Higher) is det.

above(Root, Semitones, Higher) :-
    Higher is (Root + Semitones) mod 12.

%!  interval(+Lower, +Higher, -Semitones) is det.

interval(Lower, Higher, Semitones) :-
    Semitones is (Higher - Lower) mod 12.

%!  pitch_class(+Point, -Root) is det.

pitch_class((X, Y), Root) :-
    Root is (7*X + 4*Y) mod 12.

%!  in_block(?Root, ?Point) is nondet.
%
%   The 4 x 3 block at the origin holds each pitch class once.

in_block(8, (0,2)).   in_block( 3, (1,2)).   in_block(10, (2,2)).   in_block(5, (3,2)).
in_block(4, (0,1)).   in_block(11, (1,1)).   in_block( 6, (2,1)).   in_block(1, (3,1)).
in_block(0, (0,0)).   in_block( 7, (1,0)).   in_block( 2, (2,0)).   in_block(9, (3,0)).

%!  nearest(?Semitones, ?Move) is nondet.
%
%   Move leads from any point to the nearest one that sounds Semitones higher.

                        nearest(9, (-1, 1)).   nearest(4, (0, 1)).   nearest(11, (1, 1)).
nearest(10, (-2, 0)).   nearest(5, (-1, 0)).   nearest(0, (0, 0)).   nearest( 7, (1, 0)).   nearest(2, (2, 0)).
nearest( 6, (-2,-1)).   nearest(1, (-1,-1)).   nearest(8, (0,-1)).   nearest( 3, (1,-1)).
