:- module(combinators,
          [ combine/4,          % ?Rule, +Left, +Right, -Result
            redundant/3,        % ?Rule, ?Side, +Child
            ending/3,           % ?Ending, +Signs, -LogicalForm
            bracketed/1,        % ?Rule
            category/1,         % @Category
            first_half/2,       % +Category, -Half
            transposed/3,       % +Category, +Semitones, -Transposed
            op(400, yfx, \),
            op(400, yfx, @),
            op(400, yfx, o),
            op(500, yfx, ++)
          ]).

/** <module> Categories, and the rules that combine them

A half is Root^Function, where the function is t (tonic), d (dominant) or s
(subdominant). A need is Root^Functions, with a list of those that will do.

    A - Z            a passage that starts on the half A and ends on the tonic Z
    A / onto(Need)   starts on A, and its last chord must resolve onto Need
    A / Need         starts on A, and its last chord only prolongs Need
    Z \ B            needs a passage that ends on B on its left, and ends on Z

So G7 is 7^d / onto(0^[d,t]), and C is 0^t - 0^t. A sign is a category with its
logical form, Category : LogicalForm.
*/

:- use_module(pitch).

%!  combine(?Rule, +Left, +Right, -Result) is nondet.

% G7 + C
combine(forward_application,    A/B : F,    Y-Z : X,    A-Z : F@X) :-
    satisfies(Y, B).

% C + F, where F only colours C
combine(backward_application,   A-B : X,    Z\B : F,    A-Z : F@X).

% Dm7 + G7
combine(forward_composition,    A/B : F,    Y/C : G,    A/C : F o G) :-
    satisfies(Y, B).

% F + Dm, where both only colour an earlier C
combine(backward_composition,   B\C : G,    A\B : F,    A\C : F o G).

% C + (Dm7 G7 C)
combine(development,            A-_ : L,    _-Z : M,    A-Z : L ++ M).

% (Dm7 G7) + (A7 Dm7 G7), which both wait for the same C
combine(coordination,           A^Fn / onto(R^Left)  : F,
                                _^Fn / onto(R^Right) : G,
                                A^Fn / onto(R^Both)  : F /\ G) :-
    intersection(Left, Right, Both),
    Both \== [].

satisfies(Root^Function, Root^Functions) :-
    memberchk(Function, Functions).
satisfies(Half, onto(Need)) :-
    satisfies(Half, Need).

%!  bracketed(?Rule) is nondet.
%
%   An annotation brackets the right child of Rule. Schemata settle the rest.

bracketed(coordination).

%!  redundant(?Rule, ?Side, +Child) is nondet.
%
%   The normal form. The rules give a reading many derivations, and all but one
%   of them have such a child on the left or right Side of some Rule. Child is
%   child(Maker, Place): Maker is the rule that made it, or `lexicon`, and Place
%   is `first` if it starts at the piece's first chord, and else `later`.

redundant(forward_application,   right,  child(Maker, _))  :- Maker \== lexicon.
redundant(backward_application,  right,  child(Maker, _))  :- Maker \== lexicon.
redundant(forward_composition,   right,  child(Maker, _))  :- Maker \== lexicon.
redundant(backward_composition,  _,      _).
redundant(backward_application,  left,   child(_, later)).
redundant(development,           left,   child(_, later)).
redundant(coordination,          right,  child(coordination, _)).

%!  ending(?Ending, +Signs, -LogicalForm) is nondet.
%
%   One sign, or two side by side, make a whole piece.

% Dm7 G7 C
ending(closed,      [_-_ : L],                              L).

% C + (A7 Dm7 G7), and round again
ending(turnaround,  [R^Fn - _ : L,  _/onto(Need) : F],      L ++ F@[start(R)]) :-
    satisfies(R^Fn, Need).

% C + (Gm7 C7), or Gm7 C7 alone, where F is expected and never comes
ending(open,        [_-_ : L,       _/onto(R^_) : F],       L ++ F@[implied(R)]).
ending(open,        [               _/onto(R^_) : F],       F@[implied(R)]).

%!  category(@Category) is semidet.
%
%   Category is well formed.

category(Category) :-
    ground(Category),
    once(well_formed(Category)).

well_formed(A - Z)           :- half(A), half(Z).
well_formed(A / onto(Need))  :- half(A), need(Need).
well_formed(A / Need)        :- half(A), need(Need).
well_formed(Z \ B)           :- half(Z), half(B).

half(Root^Function) :-
    in_block(Root, _),
    memberchk(Function, [t, d, s]).

need(Root^[Function|Functions]) :-
    forall(member(Each, [Function|Functions]), half(Root^Each)).

%!  first_half(+Category, -Half) is det.

first_half(A - _, A).
first_half(A / _, A).
first_half(Z \ _, Z).

%!  transposed(+Category, +Semitones, -Transposed) is det.

transposed(R^F,      N,  S^F)      :- above(R, N, S).
transposed(onto(A),  N,  onto(B))  :- transposed(A, N, B).
transposed(A - B,    N,  C - D)    :- transposed(A, N, C), transposed(B, N, D).
transposed(A / B,    N,  C / D)    :- transposed(A, N, C), transposed(B, N, D).
transposed(A \ B,    N,  C \ D)    :- transposed(A, N, C), transposed(B, N, D).
