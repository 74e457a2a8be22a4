:- module(vocabulary,
          [ description/2,      % ?Schema, ?Words
            tension/1,          % +Sign
            shares_resolution/1,% ?Rule
            goes_round/1        % ?Ending
          ]).

/** <module> The words in which a reading is questioned

The goals of `jazzlogic query` and `jazzlogic search` run in this module, so a
predicate added here is a new word for them. A parse does not load it.

A chord is its index in the chart, from 0. A node of the derivation is
node(Start, End), over the chords from Start up to, but not including, End.
*/

:- use_module(grammar).
:- use_module(combinators).

% The reading at hand, which jazzlogic states before it runs a goal.
:- dynamic
    symbol/2,                   % Chord, 'Db7'
    bar/2,                      % Chord, 3
    schema/2,                   % Chord, 'Dom-tritone'
    function/2,                 % Chord, 'D'
    numeral/2,                  % Chord, 'bII7'
    stands_for/2,               % Chord, Root
    tonic/2,                    % Chord, the Root that its cadence ends on
    key/3,                      % Chord, Root, major or minor
    point/2,                    % Chord, the first Chord of the point that it belongs to
    resolves/2,                 % Chord, the first Chord of the point that it resolves to
    position/3,                 % Chord, X, Y
    ending/1,                   % closed
    logical_form/1,             % LogicalForm
    rule/2,                     % Node, the combinator or schema that made it
    category/2,                 % Node, Category
    form/2,                     % Node, LogicalForm
    children/3.                 % Node, Left, Right

%!  is_a(?Chord, ?Words) is nondet.
%
%   As in is_a(Chord, 'a tritone substitute') or is_a(Chord, 'a tonic').

is_a(Chord, Words) :-
    schema(Chord, Schema),
    description(Schema, Text),
    atom_string(Words, Text).

%!  substitute(?Chord) is nondet.
%
%   Chord makes a point of its own, on another root than the written one.

substitute(Chord) :-
    schema(Chord, Schema),
    once(lexical_sign(Schema, 0, Category : Form)),
    \+ modifier(Category : Form, _),
    \+ first_half(Category, 0^_).

%!  inside(?Chord, ?Node) is nondet.

inside(Chord, node(Start, End)) :-
    rule(node(Start, End), _),
    Last is End - 1,
    between(Start, Last, Chord).

%!  coordinated(?Chord) is nondet.
%
%   Chord is in one of several cadences that wait for the same resolution.

coordinated(Chord) :-
    shares_resolution(Rule),
    rule(Node, Rule),
    inside(Chord, Node).

%!  depth(?Chord, ?Depth) is nondet.
%
%   Chord is Depth resolutions from its cadence's last point: 2 for ii in ii V I.

depth(Chord, Depth) :-
    resolves(Chord, Point),
    (   Point > Chord,
        point(Next, Point),
        depth(Next, Below)
    ->  Depth is Below + 1
    ;   Depth = 1
    ).

%!  description(?Schema, ?Words) is nondet.
%
%   What a condition such as `Db7 is a dominant` may call a schema. A chord that
%   only colours another does not take its function, but a repetition does.

description(Schema, Words) :-
    schema_wording(Schema, Words).
description(Schema, Words) :-
    schema(Name, _, _, _, _, _),
    (   Schema = Name
    ;   atom_concat(Name, '-Rep', Schema)
    ),
    once(lexical_sign(Name, 0, Category : Form)),
    \+ modifier(Category : Form, _),
    first_half(Category, _^Function),
    function_wording(Function, Words).

function_wording(t, "a tonic").
function_wording(d, "a dominant").
function_wording(s, "a subdominant").

%!  tension(+Sign) is semidet.
%
%   A chord with this lexical sign has a resolution.

tension(Category : lambda(X, Body)) :-
    \+ modifier(Category : lambda(X, Body), _).

%!  shares_resolution(?Rule) is nondet.
%
%   Under Rule, the left child waits for whatever the right one resolves to.

shares_resolution(Rule) :-
    clause(combine(Rule, _, _, _ : Form), _),
    subsumes_term(_ /\ _, Form).

%!  goes_round(?Ending) is nondet.
%
%   Under Ending, the last cadence resolves to the piece's first point.

goes_round(Ending) :-
    clause(ending(Ending, _, Form), _),
    sub_term(Goal, Form),
    subsumes_term(start(_), Goal).
