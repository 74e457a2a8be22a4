:- module(neighbours,
          [ neighbours/2        % +G, -Table
          ]).

/** <module> Which lexical categories can stand side by side, and how

Two neighbours are joined at one node of a derivation. The right one may first
have to grow: in `G7 Dm7 G7`, Dm7 takes one more chord before it can join the G7
on its left. The supertagger's transitions go by that rule and that distance.
*/

:- use_module(tables).
:- set_prolog_flag(optimise, true).

%!  neighbours(+G, -Table) is det.
%
%   Table has a row [LeftShape, RightShape, Semitones, Rule, Distance] for each
%   way to join, where Semitones leads from the left root to the right one.

neighbours(G, Table) :-
    findall(Shape, ( G:lexical_sign(_, 0, Category:_),
                     G:category(Category),
                     relative(G, Category, Category, Shape)
                   ), Repeated),
    sort(Repeated, Shapes),
    findall(word(Shape, Root, Category),
            ( member(Shape, Shapes), between(0, 11, Root), G:transposed(Shape, Root, Category) ),
            Words),
    findall(Left, ( member(Word, Words), left_edge(G, Words, Word, Left) ), Lefts),
    roles(G, lexicon, later, _-AsRight),
    findall(Category-Partner,
            ( member(word(_, _, Category), Words), partner(G, AsRight, Category, Partner) ),
            Rights),
    findall(Row, ( member(Shape, Shapes), row(G, Lefts, Rights, Shape, Row) ), Table).

row(G, Lefts, Rights, Shape, [LeftText, RightText, Semitones, RuleText, Distance]) :-
    roles(G, lexicon, later, Roles),
    grown([Shape-Roles], [Shape-Roles], 0, G, Rights, Grown),
    findall((LeftShape-Root)-(Steps-Name),
            ( member(Steps-(Right-(_-AsRight)), Grown),
              partner(G, AsRight, Right, partner(Bit, _, Name, Left)),
              member(left(Left, AsLeft, LeftShape, Root), Lefts),
              AsLeft /\ Bit =\= 0,
              G:combine(Name, Left:_, Right:_, _)
            ),
            Ways),
    sort(1, @<, Ways, Shortest),
    member((LeftShape-Root)-(Distance-Rule), Shortest),
    Semitones is -Root mod 12,
    format(string(LeftText), "~k", [LeftShape]),
    format(string(RightText), "~k", [Shape]),
    atom_string(Rule, RuleText).

% A word that can be no left child, as a backward modifier cannot, is seen
% through what it makes with its own left neighbour.
left_edge(G, Words, word(Shape, Root, Category), left(Edge, AsLeft, Shape, Root)) :-
    roles(G, lexicon, first, Own-_),
    (   rule(G, Id, Rule),
        Own /\ (1 << Id) =\= 0,
        member(word(_, _, Next), Words),
        G:combine(Rule, Category:_, Next:_, _)
    ->  Edge-AsLeft = Category-Own
    ;   member(word(_, _, Before), Words),
        G:combine(Rule, Before:_, Category:_, Edge:_),
        \+ G:redundant(Rule, right, child(lexicon, later)),
        roles(G, Rule, first, AsLeft-_)
    ).

% Breadth first, one more chord on the right at each step, round the circle of
% fifths at the most.
grown(Frontier, _, Steps, _, _, []) :-
    ( Frontier == [] ; Steps > 12 ),
    !.
grown(Frontier, Seen, Steps, G, Rights, Grown) :-
    findall(Steps-State, member(State, Frontier), Grown, Later),
    findall(Result-Roles,
            ( member(Left-(AsLeft-_), Frontier),
              member(Right-partner(Bit, _, Rule, Left), Rights),
              AsLeft /\ Bit =\= 0,
              G:combine(Rule, Left:_, Right:_, Result:_),
              roles(G, Rule, later, Roles)
            ),
            Repeated),
    sort(Repeated, Reached),
    exclude(among(Seen), Reached, New),
    append(New, Seen, Known),
    Next is Steps + 1,
    grown(New, Known, Next, G, Rights, Later).

among(States, State) :-
    memberchk(State, States).
