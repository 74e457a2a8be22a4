:- module(lexicon,
          [ entry/3, lexical_sign/3, schema/6, schema_label/2, schema_wording/2, class/2, weight/2 ]).

/** <module> A lexicon for common-practice harmony

Granroth-Wilding and Steedman (2012, section 4) imagine a baroque lexicon that
drops the jazz substitutions, and adds its own ways to make a perfect cadence.
The combinators and the semantics stay as they are.
*/

:- use_module(pitch).
:- use_module(combinators).

class(major,       ['', 'M7']).
class(minor,       [m, m7, 'm,M7', '#5,m7']).
class(seventh,     ['7', aug, aug7, 'aug,M7', sus4, 'sus4,7']).
class(french,      [b5, 'b5,7', 'b5,M7']).
class(diminished,  ['m,b5', '%7', o7]).

%      Name            Label   Kind        Offset  Classes                              Wording
schema('Ton',          'T',    tonic,         0,   [major, minor],                      "a tonic").                 % C
schema('Deceptive',    'Dc',   tonic,         3,   [minor],                             "a deceptive resolution").  % Am for C
schema('Deceptive-b',  'Dcb',  tonic,         4,   [major],                             "a deceptive resolution").  % Ab for Cm
schema('Dom',          'D',    dominant,      0,   [major, minor, seventh, diminished], "a dominant").              % G7
schema('Leading',      'L',    dominant,      8,   [diminished],                        "a leading-note chord").    % Bo for G
schema('Predom-IV',    'P',    predominant,   9,   [major, minor],                      "a predominant").           % F for D
schema('Neapolitan',   'N',    predominant,   1,   [major],                             "a Neapolitan sixth").      % Db/F for D
schema('Aug-sixth',    'A6',   predominant,   6,   [seventh, french],                   "an augmented sixth").      % Ab7 for D
schema('Six-four',     'C64',  suspension,    7,   [major, minor],                      "a cadential six-four").    % C/G for G
schema('Subdom',       'S',    subdominant,   0,   [major, minor],                      "a subdominant").           % F

% The shipped model has heard only jazz, where IV before V is no part of the cadence.
weight('Predom-IV',   100).
weight('Neapolitan',  100).
weight('Six-four',    100).

sign(tonic,        R,  R^t - R^t             : [point(R)]).
sign(dominant,     R,  R^d / onto(IV^[d,t])  : lambda(X, leftonto(X)))   :- above(R, 5, IV).
sign(predominant,  R,  R^d / onto(IV^[d])    : lambda(X, leftonto(X)))   :- above(R, 5, IV).
sign(subdominant,  R,  R^s / onto(V^[t])     : lambda(X, rightonto(X)))  :- above(R, 7, V).
sign(suspension,   R,  R^d / R^[d]           : lambda(X, X)).

% A six-four is known by its bass.
inverted_as(suspension, Root, Bass) :-
    !,
    above(Root, 7, Bass).
inverted_as(_, _, _).

entry(chord(Root, Type, _, Bass), Schema, Sign) :-
    schema(Schema, _, Kind, _, Classes, _),
    once(( member(Class, Classes), class(Class, Types), memberchk(Type, Types) )),
    inverted_as(Kind, Root, Bass),
    lexical_sign(Schema, Root, Sign).

lexical_sign(Schema, Root, Sign) :-
    schema(Schema, _, Kind, Offset, _, _),
    above(Root, Offset, R),
    sign(Kind, R, Sign).

schema_label(Schema, Label)      :- schema(Schema, Label, _, _, _, _).
schema_wording(Schema, Wording)  :- schema(Schema, _, _, _, _, Wording).
